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
  for (const [name, field] of Object.entries(schema.properties)) {
    if (name === SELECT_ARG) continue
    const marks = [...(schema.required?.includes(name) ? [words.required] : []), ...(origins?.get(name) ?? [])]
    list +=
      (list && '\n') + sharedText(field, [ir.lang, name, ...marks], () => entry(code(name), field, marks, '', words))
  }
  const { $defs } = schema
  const typeLines = (): string[] =>
    Object.entries($defs ?? {}).flatMap(([name, def]) => entry(words.type(code(name)), def, [], '', words))
  if ($defs) list += `\n${sharedText($defs, [ir.lang], typeLines)}`
  return shortened ? `${list}\n\n${words.shortened}` : list
}

const textsOf = memoize((_part: object) => new Map<string, string>())

/** Tools with equal arguments have the very same objects in their fitted schemas. */
function sharedText(part: object, variant: string[], linesOf: () => string[]): string {
  const [known, key] = [textsOf(part), variant.join('\n')]
  if (!known.has(key)) known.set(key, linesOf().join('\n'))
  return known.get(key) as string
}

function entry(label: string, schema: Schema, marks: string[], indent: string, words: Wording): string[] {
  const facts = new Set([inline(typeOf(schema)), ...marks])
  const meanings = new Set<string>()
  const inner: string[] = []
  for (const layer of layersOf(schema)) {
    for (const fact of factsOf(layer, words)) facts.add(fact)
    // Generators often fill a missing description with the name.
    if (layer.description && label !== `\`${layer.description}\``) meanings.add(inline(layer.description))
    for (const line of innerEntries(layer, `${indent}  `, words)) inner.push(line)
  }
  const meaning = meanings.size > 0 ? words.colon + [...meanings].join(' ') : ''
  return [`${indent}- ${label} (${[...facts].join(', ')})${meaning}`, ...inner]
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
  if (isScalar(schema)) return []
  const { properties = {}, required = [], additionalProperties, patternProperties = {} } = schema
  const lines = Object.entries(properties).flatMap(([name, field]) =>
    entry(code(name), field, required.includes(name) ? [words.required] : [], indent, words),
  )
  const add = (label: string, inner: Schema): void => void lines.push(...entry(label, inner, [], indent, words))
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
