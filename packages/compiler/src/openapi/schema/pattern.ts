import { ifPossible } from '@x-cli/util'

/** Syntax of other dialects that JavaScript accepts and reads as something else, or that only later Nodes accept. */
const FOREIGN = /\\[AZzGhHQRX]|\\x\{|\[:\^?[a-z]+:\]|\(\?[a-z-]+[:)]|&&\[|^\/\^.*\/[a-z]*$/

const compiles = (pattern: string, flags: string): boolean => Boolean(ifPossible(() => new RegExp(pattern, flags)))

/** A character class, a whole escape, a repetition in braces, or a bracket that is none of these. */
const PIECE = /\[(?:\\.|[^\]\\])*\]|\\[pPu]\{[^{}]*\}|\\.|\{\d*,\d+\}|\{\d+,?\}|[{}\]]/gs
const PIECE_OF_CLASS = /(\\[dDsSwW]|\\[pP]\{[^{}]*\})-(?!\])|-(?=\\[dDsSwWpP])|\\./gs
/** The `u` flag allows a backslash only before a character of the syntax. */
const NEEDLESS_ESCAPE = /^\\[^A-Za-z\d$()*+./?[\\\]^{|}]$/s

/** The pattern as JavaScript reads it with the `u` flag, or else without. Undefined if it would mean something else. */
export function portablePattern(pattern: string): string | undefined {
  const escapes = pattern.replaceAll('\\\\', '')
  if (FOREIGN.test(escapes)) return undefined
  if (compiles(pattern, 'u')) return pattern
  const strict = pattern.replace(PIECE, strictPiece)
  if (compiles(strict, 'u')) return strict
  // Without the u flag, \p{L} is the letter p and some braces.
  return !/\\p/i.test(escapes) && compiles(pattern, '') ? pattern : undefined
}

function strictPiece(piece: string): string {
  if (piece.length === 1) return `\\${piece}`
  if (piece.startsWith('[')) return piece.replace(PIECE_OF_CLASS, strictInClass)
  // Python's {,5} is {0,5}.
  return NEEDLESS_ESCAPE.test(piece) ? piece.slice(1) : piece.replace(/^\{,/, '{0,')
}

/** A hyphen beside a class such as `\w` cannot make a range, so it stands for itself. */
function strictInClass(piece: string, beforeHyphen: string | undefined): string {
  if (beforeHyphen || piece === '-') return `${beforeHyphen ?? ''}\\-`
  return piece !== '\\-' && NEEDLESS_ESCAPE.test(piece) ? piece.slice(1) : piece
}
