import { type WriteBody, writeAnyBody } from './body.js'
import { textAs } from './content.js'
import { writeContent, writeWholeQuery } from './content-parameter.js'
import { writeCookies } from './headers.js'
import { arrangeParts, multipartText, styledParts, writePartHeaders } from './multipart.js'
import { writeQuery } from './query.js'
import { risonOf } from './rison.js'
import { styledText } from './styles.js'
import { doubleQuotes } from './target.js'

/**
 * The code for what only some operations have. The runtime passes all of it. A client's operation names what its
 * document calls for (the compiler's `optional-code.ts`), so that a bundler drops the rest.
 */
export interface Writers {
  writeBody: WriteBody
  writeQuery?: typeof writeQuery
  writeWholeQuery?: typeof writeWholeQuery
  writeCookies?: typeof writeCookies
  writeContent?: typeof writeContent
  styledText?: typeof styledText
  doubleQuotes?: typeof doubleQuotes
  risonOf?: typeof risonOf
  multipartText?: typeof multipartText
  arrangeParts?: typeof arrangeParts
  styledParts?: typeof styledParts
  writePartHeaders?: typeof writePartHeaders
  /** For a part whose media type `hasOwnSyntax`. */
  textAs?: typeof textAs
}

export const ALL_WRITERS: Required<Writers> = {
  writeBody: writeAnyBody,
  writeQuery,
  writeWholeQuery,
  writeCookies,
  writeContent,
  styledText,
  doubleQuotes,
  risonOf,
  multipartText,
  arrangeParts,
  styledParts,
  writePartHeaders,
  textAs,
}
