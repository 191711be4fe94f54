import type { Tool } from '../model.js'
import { perPart } from '../per-part.js'
import { typeName } from '../typescript/syntax.js'
import { firstSentence, labelOf, renderAccessNote } from './label.js'
import { type Detail, outline } from './outline.js'
import { wordsOf } from './words.js'

const SIGNATURE_TOKENS = 75
const NAME_WORDS = 3
const FILLERS = new Set('a an the of for to in by all one s'.split(' '))

const DETAILS: Detail[] = [
  { depth: 2, maxEnum: 3, optional: 0 },
  { depth: 2, maxEnum: 4, optional: 2 },
  { depth: 2, maxEnum: 6, optional: 4 },
  { depth: 2, maxEnum: 6, optional: 7 },
  { depth: 2, maxEnum: 8 },
  { depth: 3, maxEnum: 8 },
]

/** The name of a tool's argument type: `UpdateTask` for "Update a task". */
export function argumentsName(tool: Tool): string {
  const sentence = firstSentence(labelOf(tool).desc.replace(renderAccessNote(tool), ''), SIGNATURE_TOKENS)
  const words = wordsOf(sentence).filter((word) => /^[a-z]/.test(word) && !FILLERS.has(word))
  return words.length > 0 ? typeName(words.slice(0, NAME_WORDS).join(' ')) : 'Args'
}

/** A tool's arguments as a short TypeScript type, for relates and llms.txt. */
export const signatureOf = perPart(({ schemas }, tool): string => {
  const schema = tool.input
  const { text } = Object.keys(schema.properties).length
    ? outline(schema, { schemas, direction: 'request', tokens: SIGNATURE_TOKENS, details: DETAILS })
    : { text: '{}' }
  return `type ${argumentsName(tool)} = ${text}`
})
