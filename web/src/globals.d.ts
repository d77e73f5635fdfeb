// Filled in by vite.config.ts.
declare const ENGINE_BYTES: number;
declare const BUILD: { version: string; files: string[] };

interface ImportMetaEnv {
  /** The git URL and the revision for the hook entry. */
  readonly VITE_REPOSITORY?: string;
  readonly VITE_REVISION?: string;
}

declare module "pyodide/pyodide.asm.mjs" {
  type Options = NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>;
  const create: Options["createPyodideModule"];
  export default create;
}
