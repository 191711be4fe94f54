/** A file's text, as Vite, Vitest and the build import it. */
declare module '*?raw' {
  const text: string
  export default text
}
