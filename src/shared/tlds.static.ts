import { domainToASCII } from "node:url";
import tlds from "tlds" with { type: "json" };

/** IANA's top-level domains, in Unicode and in Punycode, with a space on each side. */
export const TOP_LEVEL_DOMAINS = ` ${[...new Set(tlds.flatMap((tld) => [tld, domainToASCII(tld)]))].join(" ")} `;
