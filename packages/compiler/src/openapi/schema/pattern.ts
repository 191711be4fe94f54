/** Syntax of other dialects that JavaScript accepts and reads as something else, or that only later Nodes accept. */
const FOREIGN = /\\[AZzGhHQRX]|\\x\{|\[:\^?[a-z]+:\]|\(\?[a-z-]+[:)]|&&\[|^\/\^.*\/[a-z]*$/

const compiles = (pattern: string, flags: string): boolean => {
  try {
    return Boolean(new RegExp(pattern, flags))
  } catch {
    return false
  }
}

/** Whether JavaScript reads a pattern as its author meant it. */
export function isPortablePattern(pattern: string): boolean {
  const escapes = pattern.replaceAll('\\\\', '')
  if (FOREIGN.test(escapes)) return false
  // Without the u flag, \p{L} is the letter p and some braces.
  return compiles(pattern, 'u') || (!/\\p/i.test(escapes) && compiles(pattern, ''))
}
