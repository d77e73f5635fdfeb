"""Generated inputs for the benchmarks: each takes a size and gives files by name."""

import gzip
import random

MIB = 2**20
ALL = "User-agent: *\n"
SECTIONS = ["docs", "shop", "blog", "help", "news", "user", "tags", "wiki"]


def word(number):
    """Letters only, since a digit would end a crawler's name."""
    return "".join(chr(ord("a") + int(digit)) for digit in f"{number:05}")


def rule_lines(count):
    """Mostly plain Disallow lines, with exceptions, wildcards, dead rules and duplicates."""
    rng = random.Random(1)
    lines = []
    for number in range(count):
        path = f"/{rng.choice(SECTIONS)}/{word(number)}/archive"
        above = lines[-1].split()[1].rstrip("$") if lines else path
        options = [f"Disallow: {path}", f"Allow: {above}/a", f"Disallow: {above}/b"]
        options += [f"Disallow: {path[:-7]}*.pdf$", f"Disallow: {above}"]
        lines += rng.choices(options, [88, 4, 3, 4, 1])
    return "".join(f"{line}\n" for line in lines)


def agent_lines(count):
    return "".join(f"User-agent: bot-{word(number)}\n" for number in range(count))


def rules(count):
    return {"robots.txt": ALL + rule_lines(count)}


def wildcard_rules(count):
    keys = ["Allow", *["Disallow"] * 9]
    lines = (f"{keys[n % 10]}: /*{word(n)}*.html\n" for n in range(count))
    return {"robots.txt": ALL + "".join(lines)}


def groups(count):
    text = (f"User-agent: {word(n)}\nDisallow: /x/\nDisallow: /{n}/\n" for n in range(count))
    return {"robots.txt": ALL + "Disallow: /x/\n" + "".join(text)}


def repeated_groups(count):
    return {"robots.txt": "".join(f"{ALL}Disallow: /{word(n)}/\n" for n in range(count))}


def agents(count):
    return {"robots.txt": agent_lines(count) + "Disallow: /\n"}


def agents_sharing_rules(count):
    return {"robots.txt": agent_lines(count) + rule_lines(count)}


def assertions(count):
    lines = (f"/open/{word(n)}{'*' * (n % 2)} allowed\n" for n in range(count))
    return {**rules(100), "robots.expect": "".join(lines)}


def files(count):
    return {f"{word(n)}/robots.txt": ALL + rule_lines(20) for n in range(count)}


def site_pages(count):
    page = '<link rel="stylesheet" href="/a.css"><script src="b.js"></script>' + "<p>Text</p>" * 50
    urls = "".join(f"<url><loc>https://example.com/{n}/</loc></url>" for n in range(count))
    pages = {f"{n}/index.html": page for n in range(count)}
    return {**rules(100), **pages, "sitemap.xml": f"<urlset>{urls}</urlset>"}


def past_the_limits():
    """For each limit, files that exceed it."""
    index = "<sitemapindex><sitemap><loc>https://example.com/{}.xml</loc></sitemap></sitemapindex>"
    wildcards = f"{ALL}Disallow: /{'*b' * 30}\nAllow: /{'*a' * 29}\n"
    return {
        "file size": {"robots.txt": "#" * 100 * MIB},
        "expect lines": {"robots.expect": "/ allowed\n" * 100_001},
        "proof budget": {"robots.txt": wildcards, "robots.expect": f"/{'*b' * 30} blocked\n"},
        "sitemap size": {"sitemap.xml": " " * 51 * MIB},
        "unpacked sitemap": {"sitemap.xml.gz": gzip.compress(b" " * 20 * MIB) * 100},
        "index depth": {f"{n or 'sitemap'}.xml": index.format(n + 1) for n in range(7)},
    }
