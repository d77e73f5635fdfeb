"""How long checking app/robots.ts takes, beside a plain file with the same rules.

usage: python benchmarks/source_code.py [ROUNDS]
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

FILES = {
    "plain/public/robots.txt": """User-agent: *
Allow: /
Disallow: /admin/
Disallow: /api/

User-agent: Twitterbot
Disallow: /admin/
Disallow: /api/

Sitemap: https://example.org/sitemap.xml
""",
    "next/app/robots.ts": """import type { MetadataRoute } from "next";

const site = process.env.SITE_URL ?? "http://localhost:3000";
const disallow = ["admin", "api"].map((name) => `/${name}/`);

export default function robots(): MetadataRoute.Robots {
  if (process.env.VERCEL_ENV !== "production") {
    return { rules: { userAgent: "*", disallow: "/" } };
  }
  return {
    rules: [{ userAgent: "*", allow: "/", disallow }, { userAgent: "Twitterbot", disallow }],
    sitemap: `${site}/sitemap.xml`,
  };
}
""",
}


def processor_seconds(path):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output([Path(sys.executable).parent / "robotslint", path])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert b"Checked 1 file" in output, output
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(rounds="51"):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in FILES]
        for path, text in zip(paths, FILES.values(), strict=True):
            path.parent.mkdir(parents=True)
            path.write_text(text)
        # They take turns, so that drift touches both alike.
        times = [[processor_seconds(path) for path in paths] for _ in range(int(rounds))]
    plain, code = map(statistics.median, zip(*times, strict=True))
    print(f"check, app/robots.ts beside a plain file {code / plain:7.3f}", end="   ")
    print(f"({code:.3f} s / {plain:.3f} s of processor time)")


if __name__ == "__main__":
    main(*sys.argv[1:])
