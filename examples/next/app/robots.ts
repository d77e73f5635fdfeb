import type { MetadataRoute } from "next";

const site = process.env.SITE_URL ?? "http://localhost:3000";

export default function robots(): MetadataRoute.Robots {
  if (process.env.VERCEL_ENV !== "production") {
    return { rules: { userAgent: "*", disallow: "/" } };
  }
  return {
    rules: { userAgent: "*", disallow: ["/cart/", "/my account/"] },
    sitemap: `${site}/sitemap.xml`,
  };
}
