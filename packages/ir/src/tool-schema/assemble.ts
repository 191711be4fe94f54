import { ifPossible, mapValues, memoize, own, setOwn } from '@x-cli/util'
import { mapSubschemas, type ObjectSchema, refTo, type Schema, type Schemas, SUBSCHEMA_KEYWORDS } from '../schema.js'
import { withoutLinks } from './prose.js'
import { isFileArgument, requestView } from './request-view.js'
import { referenceOf, type Shared } from './survey.js'

/** A schema that stands alone: its references point into its own `$defs`. */
export interface ToolSchema extends ObjectSchema {
  $defs?: Schemas
}

/** How much of a schema is shown. The arguments are level 1. */
export interface SchemaDetail {
  /** Objects at this level lose their fields. */
  depth: number
  /** Descriptions below this level are dropped. */
  describedDepth: number
  /** Longer enums are dropped. */
  enumValues: number
}

/** A schema of up to this many characters is repeated in place, since some hosts ignore `$defs`. */
const INLINE_CHARS = 400
const EXAMPLE_CHARS = 60
/** Lookarounds, named groups, backreferences and Unicode classes, which the hosts' engines refuse. */
const UNPORTABLE_PATTERN = /\(\?[^:]|\\[1-9kpPu]/
/** In Python and .NET it takes any letter, but a host would hold the model to ASCII. */
const WORD_CLASS = /\\w/i

/** Gives up, with undefined, as soon as the JSON is sure to be longer than `maxChars`. */
export function assemble(
  root: ObjectSchema,
  schemas: Schemas,
  shared: Map<string, Shared>,
  detail: SchemaDetail,
  maxChars: number,
): ToolSchema | undefined {
  let room = maxChars
  const defined = new Set<Shared>()
  const properties = mapValues(root.properties, (argument) => place(argument, 1))
  const $defs: Schemas = {}
  for (const { name, view, depth } of defined) setOwn($defs, name, expand(view, depth))
  if (room < 0) return undefined
  const required = root.required?.filter((name) => Object.hasOwn(properties, name)) ?? []
  return { type: 'object', properties, ...(required.length > 0 && { required }), ...(defined.size > 0 && { $defs }) }

  function place(schema: Schema, depth: number): Schema {
    if (room < 0) return {}
    const reference = referenceOf(schema)
    const target = reference && shared.get(reference.key)
    if (!reference || !target) return expand(requestView(schema, schemas), depth)
    const { view, uses, name } = target
    if (uses === 1 || depth >= detail.depth || isSmall(view)) return expand({ ...view, ...reference.notes }, depth)
    defined.add(target)
    const type = view.type ?? (view.properties && 'object')
    return expand({ $ref: refTo(name), ...(type && { type }), ...reference.notes }, depth)
  }

  function expand(view: Schema, depth: number): Schema {
    const shown = trim(view, depth, detail)
    room -= countOwnChars(shown)
    const expanded = isFileArgument(shown) ? shown : mapSubschemas(shown, (inner) => place(inner, depth + 1))
    if (!expanded.items && expanded.type?.includes('array')) expanded.items = {}
    return expanded.oneOf || expanded.anyOf ? withPlainUnion(expanded) : expanded
  }
}

/** The least that a schema adds to the JSON, apart from the schemas in it. */
function countOwnChars({ type, description = '', properties }: Schema): number {
  let chars = description.length + (type ? '{"type":"null"}'.length : 0)
  for (const name in properties) chars += name.length + '"":'.length
  return chars
}

/** One flat `anyOf`, which more hosts take. The runtime reads `oneOf` as that anyway, since branches often overlap. */
function withPlainUnion(schema: Schema): Schema {
  const { oneOf, anyOf, ...rest } = schema
  if (oneOf && anyOf) return schema
  const isBareUnion = (branch: Schema): boolean => Object.keys(branch).length === 1 && !isFileArgument(branch)
  return { ...rest, anyOf: (oneOf ?? anyOf)?.flatMap((branch) => (isBareUnion(branch) && branch.anyOf) || branch) }
}

const isSmall = memoize((view: Schema): boolean => {
  if (Object.keys(view.properties ?? {}).length > INLINE_CHARS / 20) return false
  const json = JSON.stringify(view)
  return json.length <= INLINE_CHARS && !json.includes('"$ref"')
})

/** The keywords of one level that are worth their tokens. */
function trim(view: Schema, depth: number, detail: SchemaDetail): Schema {
  const shown: Record<string, unknown> = {}
  const isCollapsed = depth >= detail.depth && !isFileArgument(view)
  if (view.type || view.properties) shown.type = view.type ?? 'object'
  for (const keyword in view) {
    if (isCollapsed && (SUBSCHEMA_KEYWORDS.has(keyword) || keyword === 'required')) continue
    if (isShown(view, keyword, detail)) shown[keyword] = view[keyword as keyof Schema]
  }
  if (depth > detail.describedDepth) return shown
  const text = view.description ?? (view.title && isSentence(view.title) ? view.title : '')
  const prose = withoutLinks(text)
  const description =
    view['x-meanings'] || view.pattern ? [prose, ...remarksOn(view, shown)].filter(Boolean).join('\n') : prose
  if (description) shown.description = description
  const example = view.examples?.[0]
  if (typeof example === 'string' && example.length <= EXAMPLE_CHARS && !view.enum) shown.examples = [example]
  return shown
}

/** What a host's schema has no keyword for. */
function remarksOn({ 'x-meanings': meanings, pattern = '', description = '' }: Schema, shown: Schema): string[] {
  const values = 'const' in shown ? [shown.const] : (shown.enum ?? [])
  const named = (meanings ? values : []).flatMap((value) => {
    const meaning = typeof value === 'object' ? undefined : own(meanings, String(value))
    return meaning ? [[value, meaning] as const] : []
  })
  const isSaid = named.every(([value, meaning]) => description.includes(meaning) && description.includes(String(value)))
  const list = isSaid ? '' : named.map(([value, meaning]) => `${value} = ${meaning}`).join(', ')
  return [list, WORD_CLASS.test(pattern) && isPortable(pattern) ? `Pattern: ${pattern}` : '']
}

/** A strict host compiles each pattern with the `u` flag, and refuses all tools if one fails. */
const isPortable = (pattern: string): boolean =>
  !UNPORTABLE_PATTERN.test(pattern) && Boolean(ifPossible(() => new RegExp(pattern, 'u')))

function isShown(view: Schema, keyword: string, detail: SchemaDetail): boolean {
  switch (keyword) {
    case 'title':
    case 'description':
    case 'x-meanings':
    case 'examples':
    case 'readOnly':
    case 'writeOnly':
      return false
    // Merging an `allOf` changes what these mean, and many hosts know only draft 7.
    case 'unevaluatedItems':
    case 'unevaluatedProperties':
    case 'dependentSchemas':
      return false
    case 'pattern':
      return isPortable(view.pattern ?? '') && !WORD_CLASS.test(view.pattern ?? '')
    case 'patternProperties':
      return Object.keys(view.patternProperties ?? {}).every(isPortable)
    case 'additionalProperties':
      return !forbidsOwnFields(view) && (!view.patternProperties || isShown(view, 'patternProperties', detail))
    case 'enum':
      return (view.enum?.length ?? 0) <= detail.enumValues
    case 'default':
      return view.default !== null && detail.enumValues > 0
    default:
      return true
  }
}

/** Closed to the fields of its own branches, or to those that it demands, it would let a host accept nothing. */
function forbidsOwnFields({ additionalProperties, properties, required = [], oneOf, anyOf }: Schema): boolean {
  if (additionalProperties !== false) return false
  return (
    (oneOf ?? anyOf ?? []).some((branch) => branch.$ref ?? branch.allOf ?? branch.properties) ||
    required.some((name) => !own(properties, name))
  )
}

/** Most titles only repeat a name; some generators put the field's comment there. */
const isSentence = (title: string): boolean => /[^ -~]| [a-z]\S* \S+ /.test(title)
