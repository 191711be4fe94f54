// The auth file that a skill carries. No message quotes it, since any part of it may be a secret.
import path from 'node:path'
import { AUTH_FILE_VARIABLE, hideVariables, showVariables } from '@x-cli/ir'
import { isMap, isPair, isScalar, LineCounter, parseDocument, type Scalar, visit } from 'yaml'
import type { Project } from '../load/inputs.js'
import { readText } from '../load/read.js'
import { reportFailure } from '../problems/problem.js'

/** Below these, the names are the API's own. */
const FREE_FORM = /^(body|headers|query|cookies|params)$/
/** The auth file's keys that say how to log in, and not as whom. */
const SETTING =
  /^(\$schema|version|kind|in|name|prefix|method|grant|clientid|clientauth|scopes|issuer|redirecturi|\w*(url|path)|on401|proactive|header|responseheader|cookie|beforelogin)$/
/** Fields whose values HTTP and OAuth define. */
const PROTOCOL_FIELD = /^(accept|contenttype|granttype|scope|audience|clientid)$/
const SECRET_FIELD = /pass|pwd|secret|token$|key$|bearer|^value$|authorization$|cookie|密|口令|令牌/
const PUBLIC_MARK = /^\s*public\b/i
/** What may stand beside a variable, as in `Bearer ${TOKEN}`. */
const PREFIX = /^((bearer|basic|token)\s+)?(\$refresh_token)?$/i

/** The file without its comments. A written value stays only where it is known, or marked, to be no secret. */
export function readLoginRecipe(written: string, { root, inputs, reporter }: Project): string | undefined {
  const file = path.resolve(root, written)
  inputs.files.add(file)
  const lineCounter = new LineCounter()
  const refuse = (offset: number, code: string, message: string): void => {
    const { line, col } = lineCounter.linePos(offset)
    // A problem with a place would be printed with an excerpt of the file.
    reporter.error(code, `${written}:${line}:${col}: ${message}`)
  }
  let text: string
  try {
    text = readText(file).replace(/\r\n?/g, '\n')
  } catch (error) {
    reportFailure(error, reporter)
    return undefined
  }
  // This schema keeps each value as it was typed.
  const document = parseDocument(hideVariables(text), { lineCounter, schema: 'failsafe', logLevel: 'silent' })
  const [fault] = document.errors
  if (fault || !isMap(document.contents)) {
    refuse(fault?.pos[0] ?? 0, 'invalid-login', 'The login recipe is not a valid auth file.')
    return undefined
  }
  visit(document, (role, node, ancestors) => {
    if (isScalar(node) && role !== 'key') {
      const keys = ancestors.filter(isPair).map(({ key }) => String(key).toLowerCase().replace(/[-_]/g, ''))
      const advice = findSecret(node, keys)
      if (advice) refuse(node.range?.[0] ?? 0, 'secret-in-login', `This value would be handed to others. ${advice}`)
    }
    if (node && !isPair(node)) Object.assign(node, { comment: null, commentBefore: null })
  })
  Object.assign(document, { comment: null, commentBefore: null })
  return showVariables(document.toString({ lineWidth: 0 }))
}

/** What to do about a value that may be a secret. */
function findSecret({ value, comment }: Scalar, keys: string[]): string | undefined {
  const literal = showVariables(String(value ?? '')).replace(
    AUTH_FILE_VARIABLE,
    (whole, escaped, _name, fallback = '') => (escaped ? whole : fallback),
  )
  if (literal === '' || (PREFIX.test(literal) && String(value).includes('$'))) return undefined
  const key = keys.at(-1) ?? ''
  const isFreeForm = keys.some((each) => FREE_FORM.test(each))
  const isKnown = (isFreeForm ? PROTOCOL_FIELD : SETTING).test(key)
  // A URL's user and query may hold a secret.
  if (isKnown && !/[@?]/.test(literal)) return undefined
  const remedy = `Write a variable in its place, as in \${MY_SECRET}`
  if (!isKnown && SECRET_FIELD.test(key)) return `${remedy}.`
  return /^(true|false|null)$/.test(literal) || PUBLIC_MARK.test(comment ?? '')
    ? undefined
    : `${remedy}, or end its line with "# public" if it is no secret.`
}
