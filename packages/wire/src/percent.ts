export type Encode = (text: string) => string

export const verbatim: Encode = (text) => text

const escapeAscii: Encode = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`

/** Leaves only RFC 3986's unreserved characters. */
export const encodeStrictly: Encode = (text) => encodeURIComponent(text).replace(/[!'()*]/g, escapeAscii)

/** `allowReserved` in a query or form. What would end the value or change it (`#`, `&`, `+`) is still encoded. */
export const encodeKeepingReserved: Encode = (text) =>
  text.replace(/%(?![\da-f]{2})|[^\w.~:/?@!$'()*,;=%-]+/gi, encodeURIComponent)

/** Text that is already a path: only what cannot stand in one is encoded. */
export const encodePath: Encode = (text) =>
  text.replace(/%(?![\da-f]{2})|[^\w.~:/@!$&'()*+,;=%-]+/gi, encodeURIComponent)

/** Text that is already a query string. */
export const encodeQuery: Encode = (text) =>
  text.replace(/%(?![\da-f]{2})|[^\w.~:/?@!$&'()*+,;=%-]+/gi, encodeURIComponent)
