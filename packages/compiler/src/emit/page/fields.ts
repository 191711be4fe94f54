import { fittedInputSchema, type Ir, isFileArgument, refName, type Schema, SELECT_ARG, type Tool } from '@x-cli/ir'
import { isRecord, memoize } from '@x-cli/util'
import { WORDING, type Wording } from '../wording.js'
import { factsOf } from './facts.js'
import { code, inline } from './text.js'

/** A tool's arguments as a nested list, from the very schema that the other formats show. */
export function argumentList(ir: Ir, tool: Tool, origins?: Map<string, string[]>): string {
  const words = WORDING[ir.lang]
  const { schema, shortened } = fittedInputSchema(ir, tool)
  // Joined with +, so that a text which many tools share is not copied for each.
  let list = ''
  for (const name of Object.keys(schema.properties)) {
    if (name === SELECT_ARG) continue
    const field = schema.properties[name] as Schema
    const origin = origins?.get(name) ?? []
    const marks = schema.required?.includes(name) ? [words.required, ...origin] : origin
    const variant = `${ir.lang}\n${name}\n${marks.join('\n')}`
    list += (list && '\n') + sharedText(field, variant, () => entry(code(name), field, marks, '', words))
  }
  const { $defs } = schema
  const renderTypes = (): string =>
    Object.entries($defs ?? {})
      .map(([name, def]) => entry(words.type(code(name)), def, [], '', words))
      .join('\n')
  if ($defs) list += `\n${sharedText($defs, ir.lang, renderTypes)}`
  return shortened ? `${list}\n\n${words.shortened}` : list
}

const textsOf = memoize((_part: object) => new Map<string, string>())

/** Tools with equal arguments have the very same objects in their fitted schemas. */
function sharedText(part: object, variant: string, render: () => string): string {
  const known = textsOf(part)
  const text = known.get(variant) ?? render()
  known.set(variant, text)
  return text
}

/** A field's line, and those of the fields inside it. */
function entry(label: string, schema: Schema, marks: string[], indent: string, words: Wording): string {
  const facts = new Set([inline(typeOf(schema)), ...marks])
  const meanings = new Set<string>()
  const inner: string[] = []
  for (const layer of layersOf(schema)) {
    for (const fact of factsOf(layer, words)) facts.add(fact)
    // Generators often fill a missing description with the name.
    if (layer.description && label !== `\`${layer.description}\``) meanings.add(inline(layer.description))
    if (!isScalar(layer)) for (const text of innerEntries(layer, `${indent}  `, words)) inner.push(text)
  }
  const meaning = meanings.size > 0 ? words.colon + [...meanings].join(' ') : ''
  return [`${indent}- ${label} (${[...facts].join(', ')})${meaning}`, ...inner].join('\n')
}

/** A schema and those that one line speaks for too: its items, and the branches that need no entry of their own. */
function layersOf(schema: Schema): Schema[] {
  if (!schema.items && !schema.allOf && !schema.anyOf && !schema.oneOf) return [schema]
  const branches = branchesOf(schema)
  const inner = [
    ...(schema.items ? [schema.items] : []),
    ...(schema.allOf ?? []),
    ...(isChoice(branches) ? [] : branches),
  ]
  return inner.length > 0 ? [schema, ...inner.flatMap(layersOf)] : [schema]
}

function innerEntries(schema: Schema, indent: string, words: Wording): string[] {
  const { properties = {}, required = [], additionalProperties, patternProperties = {} } = schema
  const lines = Object.keys(properties).map((name) =>
    entry(code(name), properties[name] as Schema, required.includes(name) ? [words.required] : [], indent, words),
  )
  const add = (label: string, inner: Schema): void => void lines.push(entry(label, inner, [], indent, words))
  for (const [pattern, value] of Object.entries(patternProperties)) add(code(`/${pattern}/`), value)
  if (isRecord(additionalProperties) && Object.keys(additionalProperties).length > 0)
    add(words.otherKeys, additionalProperties)
  schema.prefixItems?.forEach((item, index) => void add(code(`[${index}]`), item))
  const branches = branchesOf(schema)
  if (isChoice(branches)) branches.forEach((branch, index) => void add(words.option(index + 1), branch))
  return lines
}

const isScalar = ({ type, anyOf, oneOf }: Schema): boolean =>
  typeof type === 'string' && type !== 'object' && type !== 'array' && !anyOf && !oneOf

const branchesOf = (schema: Schema): Schema[] =>
  isFileArgument(schema) ? [] : [...(schema.oneOf ?? []), ...(schema.anyOf ?? [])]

/** Whether several branches have more to say than their type. */
function isChoice(branches: Schema[]): boolean {
  const saysMore = (branch: Schema): boolean =>
    Object.keys(branch).some((keyword) => !['type', 'enum', 'const', '$ref', 'items'].includes(keyword)) ||
    (branch.items !== undefined && saysMore(branch.items))
  return branches.filter(saysMore).length > 1
}

function typeOf(schema: Schema): string {
  return alternativesOf(schema).join(' | ') || 'any'
}

function alternativesOf(schema: Schema): string[] {
  if (schema.$ref) return [refName(schema.$ref)]
  if (isFileArgument(schema)) return ['file']
  const values = 'const' in schema ? [schema.const] : schema.enum
  if (values) return values.map((value) => JSON.stringify(value))
  if (isScalar(schema)) return [schema.type as string]
  const ofBranches = branchesOf(schema).flatMap(alternativesOf)
  if (ofBranches.length > 0) return [...new Set(ofBranches)]
  return [schema.type ?? []].flat().map((type) => (type === 'array' ? arrayOf(schema) : type))
}

function arrayOf({ items = {}, prefixItems }: Schema): string {
  if (prefixItems) return 'array'
  const alternatives = alternativesOf(items)
  return alternatives.length > 1 ? `(${alternatives.join(' | ')})[]` : `${alternatives[0] ?? 'any'}[]`
}
