/** A file's text, as Vite, Vitest and the build import it. */
declare module '*?raw' {
  const text: string
  export default text
}

/** A module and its imports as one line, which declares `bundled`. See scripts/bundled-imports.mjs. */
declare module '*?line' {
  const text: string
  export default text
}
