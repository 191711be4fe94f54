/** A module and its imports as one CommonJS script. See scripts/bundled-imports.mjs. */
declare module '*?bundle' {
  const text: string
  export default text
}

/** Gzipped, in base64. */
declare module 'quickjs-wasi/*' {
  const packed: string
  export default packed
}
