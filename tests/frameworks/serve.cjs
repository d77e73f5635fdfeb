// Reads a JSON list of TypeScript modules, and prints the robots.txt of each in production.
const fs = require("node:fs");
const ts = require("typescript");
const { resolveRobots } = require("next/dist/build/webpack/loaders/metadata/resolve-route-data");

const names = ["NODE_ENV", "VERCEL_ENV", "NEXT_PUBLIC_VERCEL_ENV", "SITE_ENV", "MODE"];
const env = { ...Object.fromEntries(names.map((name) => [name, "production"])), PROD: true };

async function serve(source) {
  const { outputText } = ts.transpileModule(source.replaceAll("import.meta", "process"), {
    compilerOptions: { module: "commonjs", target: "es2022" },
  });
  const exports = {};
  new Function("exports", "process", outputText)(exports, { env });
  const result = await (exports.GET ?? exports.loader ?? exports.default)();
  return result instanceof Response ? result.text() : resolveRobots(result);
}

Promise.all(JSON.parse(fs.readFileSync(0, "utf8")).map(serve)).then((texts) => {
  console.log(JSON.stringify(texts));
});
