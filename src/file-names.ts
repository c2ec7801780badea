// What a name says about a file.

/** Words end at anything but a letter, and where lower case turns to upper case. */
const wordsOf = (text: string): string[] =>
  text
    .replace(/%[\da-f]{2}/gi, " ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}]+/u);

export const fileNameOf = (path: string): string => path.slice(path.replace(/\?.*/, "").lastIndexOf("/") + 1);

export const mentionsNews = (path: string): boolean => /news/i.test(path) && wordsOf(path).includes("news");

export function isNamedNewsSitemap(path: string): boolean {
  const name = fileNameOf(path);
  return mentionsNews(name) && wordsOf(name).includes("sitemap");
}
