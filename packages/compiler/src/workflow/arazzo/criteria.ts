import { type Criterion, MAX_EXPRESSION_LENGTH } from '@x-cli/ir'
import { loadJsonPath, messageOf } from '@x-cli/util'
import type { SourceNode } from '../../authored/node.js'
import { located, readCondition } from '../../authored/values.js'
import { EMBEDDED, readExpression, refuse } from './expressions.js'

/** Each throws on a condition that its engine cannot run. */
export type SyntaxChecks = Partial<Record<'regex' | 'jsonpath', (condition: string) => unknown>>

const ENGINES = {
  regex: 'a regular expression in the syntax of RE2, which has no lookarounds or backreferences',
  jsonpath: 'an RFC 9535 JSONPath',
}

/** Loads only the engines that a document mentions. */
export async function loadSyntaxChecks(documentText: string): Promise<SyntaxChecks> {
  const re2 = /regex/i.test(documentText) ? await import('re2js') : undefined
  const jsonpath = /jsonpath/i.test(documentText) ? await loadJsonPath() : undefined
  return { regex: (pattern) => re2?.RE2JS.compile(pattern), jsonpath: (path) => jsonpath?.compile(path) }
}

export function readCriteria(list: SourceNode, checks: SyntaxChecks): Criterion[] {
  return list
    .items()
    .filter((node) => node.hasShape('a criterion', ['condition', 'context', 'type']))
    .flatMap((node) => readCriterion(node, checks) ?? [])
}

function readCriterion(node: SourceNode, checks: SyntaxChecks): Criterion | undefined {
  const typeNode = node.get('type').get('type').isSet ? node.get('type').get('type') : node.get('type')
  const type = typeNode.isSet ? typeNode.oneOf(['simple', 'regex', 'jsonpath', 'xpath']) : 'simple'
  const written = node.required('condition')
  const text = written.text()
  if (type === 'xpath') return refuse(typeNode, 'An XPath criterion', 'Use simple, regex or jsonpath.')
  if (!type || !text) return undefined
  if (type === 'simple') {
    const condition = readCondition(written)
    return condition && { type, text, condition }
  }
  if (text.length > MAX_EXPRESSION_LENGTH) return written.mustBe(`at most ${MAX_EXPRESSION_LENGTH} characters long`)
  if (text.search(EMBEDDED) >= 0)
    return refuse(written, `An expression inside a ${type} condition`, 'Use a simple condition.')
  try {
    checks[type]?.(text)
  } catch (error) {
    return written.error('invalid-expression', `This is not ${ENGINES[type]}: ${messageOf(error)}`)
  }
  const contextNode = node.required('context')
  const expression = contextNode.text()
  const context = expression ? contextNode.parse(() => readExpression(expression)) : undefined
  return context && { type, text, context: located(context, contextNode) }
}
