// Calls the service through Firecrawl's JavaScript SDK, and prints what came back.
import Firecrawl from "@mendable/firecrawl-js";

const { site, ...settings } = JSON.parse(process.argv[2]);
const firecrawl = new Firecrawl(settings);
const options = { formats: ["markdown", "html", "links"], onlyMainContent: false, excludeTags: [".offer"], maxAge: 0 };
console.log(
  JSON.stringify({
    v1: await firecrawl.v1.scrapeUrl(`${site}/page`, options),
    v2: await firecrawl.scrape(`${site}/page`, options),
    map: await firecrawl.map(`${site}/page`, { search: "manual", limit: 1 }),
    missing: await firecrawl.scrape(`${site}/missing`),
    broken: await firecrawl.scrape(`${site}/broken`).catch(({ status, code }) => ({ status, code })),
  }),
);
