/** An article that a rehearsal adds to a site. Its dates are in ISO form, in UTC and in whole seconds. */
export interface TestArticle {
  readonly slug: string;
  readonly title: string;
  readonly published: string;
  readonly modified: string;
}
