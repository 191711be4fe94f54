import { joinText, parseReference, type Reference, type Template } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import type { SourceNode } from '../../authored/node.js'
import { readTemplate } from '../../authored/values.js'

const ROOT =
  '(?:url|method|statusCode|request|response|inputs|outputs|steps|workflows|sourceDescriptions|components|message|self)'
const WHOLE = new RegExp(`^\\$${ROOT}(?:[.#[]|$)`)
/** Captures the expression in `{$inputs.name}`. */
export const EMBEDDED = new RegExp(`\\{(\\$${ROOT}(?:[.#[][^{}]*)?)\\}`, 'g')

export const refuse = (node: SourceNode, what: string, advice = ''): undefined =>
  node.error('unsupported', `${what} is not supported. ${advice}`.trim())

/** Arazzo has no mark for a value that may be absent, so every one may. */
export const readExpression = (text: string): Reference => ({ ...parseReference(text.trim()), optional: true })

export function readText(text: string, node?: SourceNode): Template {
  if (WHOLE.test(text)) return { ref: readExpression(text) }
  if (/^\$(input|step|output)\./.test(text)) {
    node?.warn('not-a-reference', `${text} is taken as plain text. Arazzo writes $inputs, $steps and $outputs.`)
  }
  return joinText(text.split(EMBEDDED).map((part, index) => (index % 2 ? readExpression(part) : part)))
}

export function readValue(node: SourceNode): Template {
  if (node.get('selector').isSet && node.get('context').isSet) refuse(node, 'A selector', 'Use a runtime expression.')
  return readTemplate(node, readText)
}

export function readOutputs(node: SourceNode): Record<string, Template> | undefined {
  return node.isSet ? Object.fromEntries(node.entries().map(([name, value]) => [name, readValue(value)])) : undefined
}

export function descriptionOf(node: SourceNode): string | undefined {
  const paragraphs = ['summary', 'description'].flatMap((key) => node.get(key).text()?.trim() || [])
  return [...new Set(paragraphs)].join('\n\n') || undefined
}

/** What a list entry stands for: itself, or the component that its `reference` names. */
export function dereference(
  node: SourceNode,
  kind: 'parameters' | 'successActions' | 'failureActions',
): SourceNode | undefined {
  const reference = node.get('reference')
  const text = reference.text()
  if (text === undefined) return node
  node.hasShape('a reference to a component', ['reference', 'value'])
  const prefix = `$components.${kind}.`
  const components = node.at(['components', kind])
  const component = components.get(text.slice(prefix.length))
  if (text.startsWith(prefix) && component.isSet) return component
  const known = components.entries().map(([name]) => prefix + name)
  return reference.error('unknown-component', `${text} is not in components.${kind}.${didYouMean(text, known)}`)
}
