// Reads robots directives as Google News does.
export const NEWS_CRAWLERS = ["robots", "googlebot", "googlebot-news"];

/** These take a value after a colon, which makes them look like a crawler's name. */
const WITH_VALUE = /^(?:max-[\w-]+|unavailable_after)$/;

const forbids = (directive: string): boolean =>
  directive
    .replace(/:\s*[^\s;]*/g, "")
    .split(/[\s;]+/)
    .some((word) => word === "noindex" || word === "none");

export const saysNoindex = (content: string): boolean => content.toLowerCase().split(",").some(forbids);

/** In a header, a crawler's name and a colon apply to the directives that follow. */
export function headerSaysNoindex(header: string): boolean {
  let crawler = "robots";
  return header
    .toLowerCase()
    .split(",")
    .some((part) => {
      const [, name, directive = ""] = /^\s*([a-z][\w-]*)\s*:(.*)/.exec(part) ?? [];
      const namesCrawler = name !== undefined && !WITH_VALUE.test(name);
      if (namesCrawler) crawler = name;
      return NEWS_CRAWLERS.includes(crawler) && forbids(namesCrawler ? directive : part);
    });
}
