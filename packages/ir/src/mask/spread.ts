// A mask is about a record's field, so it follows that record into wrappers and into the replies of other operations.

import { foldSpelling, memoize, own } from '@x-cli/util'
import { kindTraits } from '../kinds.js'
import { mapEndpoints } from '../map-endpoints.js'
import type { Endpoint, Ir, SelectedField, Tool } from '../model.js'
import { findRole, type Resource } from '../resources/model.js'
import { WRAPPER_NAMES } from '../resources/names.js'
import { ANY_DEPTH, ANY_FIELD } from '../rules.js'
import type { Schemas } from '../schema.js'
import { successResponse } from '../signature.js'
import { everyTool } from '../tools.js'
import { listMaskedInOperation, placeInOperation, placeInTypes } from './by-type.js'
import { type Level, listReplySchemas, reachesField, readLevel, walkFields } from './fields.js'
import { isWildcard, PathMatcher } from './paths.js'

type Path = string[]

/** A masked field, by its path from the record that has it. */
interface MaskedField {
  path: Path
  api: string | undefined
  /** The records that have it, each kind once. */
  holders: Map<string, Level>
  /** The resources whose own record has it. */
  resources: Set<Resource>
}

/** Adds to each tool's `mask` what the masks of all tools imply, unless the owner has exempted it. */
export function spreadMasks(ir: Ir): Ir {
  const tools = everyTool(ir)
  if (!tools.some(({ rules }) => rules?.mask)) return ir
  const fields = findMaskedFields(ir)
  const isPattern = createPatternTest(tools)
  const placeByType = memoize((field: MaskedField) =>
    placeInTypes(field.path, createHolderTest(field, ir.schemas), ir.schemas),
  )

  function spread<Kind extends Tool>(tool: Kind): Kind {
    const { rules } = tool
    if (rules?.mask_exempt) return tool
    const written = rules?.mask ?? []
    // A pattern speaks of replies of many shapes, so its paths may begin at any depth.
    const isAnywhere =
      !isDescribed(ir, tool) || rules?.origins.some(({ rule, key }) => rule === 'mask' && isPattern(key))
    const paths = isAnywhere ? written.map((path) => [ANY_DEPTH, ...removeWrappers(ir, tool, path)]) : []
    const mask = addPaths(written, paths)
    const open = fields.filter(({ api, path }) => api === tool.api && !covers(mask, [ANY_DEPTH, ...path]))
    const { selected } = kindTraits(tool).request ?? {}
    const all = !tool.selected_by
      ? addPaths(
          mask,
          open.flatMap((field) => [...placeBySchema(ir, tool, field), ...placeByResource(ir, tool, field)]),
        )
      : selected
        ? addPaths(
            mask,
            placeBySelection(
              selected,
              written,
              fields.filter(({ api }) => api === tool.api),
            ),
          )
        : [...mask, ...open.flatMap((field) => placeByType(field)(tool.output ?? {}))]
    if (all.length === written.length) return tool
    const withholds = tool.output !== null && reachesField([tool.output], PathMatcher.of(all), ir.schemas)
    return { ...tool, rules: { origins: [], ...rules, mask: all, ...(withholds && { withholds }) } }
  }

  return {
    ...mapEndpoints<Endpoint, Endpoint, Ir>(ir, spread),
    ...(ir.api_tools && { api_tools: ir.api_tools.map(spread) }),
    cli_tools: ir.cli_tools.map(spread),
  }
}

const isDescribed = ({ schemas }: Ir, { output }: Tool): boolean => readLevel(output ?? {}, schemas).fields.length > 0

function createPatternTest(tools: Tool[]): (key: string) => boolean {
  const keys = tools.flatMap(
    ({ rules }) => rules?.origins.flatMap(({ rule, key }) => (rule === 'mask' ? key : [])) ?? [],
  )
  const counts = new Map<string, number>()
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1)
  return (key) => key !== 'x-agent' && (key.includes('*') || (counts.get(key) ?? 0) > 1)
}

/** `data.owner.phone` and `**.owner.phone` both give `owner.phone`. */
function removeWrappers(ir: Ir, tool: Tool, path: Path): Path {
  const role = findRole(ir, tool)
  const wrapper = role?.endpoint.nodes ?? role?.wrapper ?? []
  const isOuter = (step: string, at: number): boolean =>
    isWildcard(step) || step === wrapper[at] || step === 'attributes' || WRAPPER_NAMES.includes(step)
  const last = path.findLastIndex((step) => !isWildcard(step))
  return path.slice(path.findIndex((step, at) => at >= last || !isOuter(step, at)))
}

/** Whether the mask takes this path, or a field that holds it. A wildcard in the path is a field of any name. */
function covers(mask: Path[], path: Path): boolean {
  const steps = path.flatMap((step) =>
    step === ANY_DEPTH ? Array<string>(Math.max(0, ...mask.map(({ length }) => length))).fill(ANY_FIELD) : step,
  )
  const enter = (at: PathMatcher | undefined, step: string): PathMatcher | undefined =>
    at?.isEnd ? at : at?.enterField(step)
  return steps.reduce(enter, createMatcher(mask))?.isEnd ?? false
}

const createMatcher = memoize((mask: Path[]) => PathMatcher.of(mask))

function addPaths(mask: Path[], more: Path[]): Path[] {
  let all = mask
  for (const path of more) if (!covers(all, path)) all = all.concat([path])
  return all
}

function findMaskedFields(ir: Ir): MaskedField[] {
  const fields = new Map<string, MaskedField>()
  // Tools with one mask need not walk the schemas that they share again.
  const walks = new Map<string, [PathMatcher, Parameters<typeof walkFields>[3]]>()
  function findField({ api }: Tool, path: Path): MaskedField {
    const key = `${api} ${path.join('.')}`
    const field = fields.get(key) ?? { path, api, holders: new Map(), resources: new Set() }
    fields.set(key, field)
    return field
  }
  for (const tool of everyTool(ir)) {
    const role = findRole(ir, tool)
    const selected = role?.endpoint.selected
    for (const [name, holder] of listMaskedInOperation(selected ?? [], tool.rules?.mask ?? [], ir.schemas))
      findField(tool, [name]).holders.set(identify(holder), holder)
    for (const written of (!selected && tool.rules?.mask) || []) {
      const path = removeWrappers(ir, tool, written)
      // A path of wildcards alone is about this reply, and no field.
      if (path.every(isWildcard)) continue
      const field = findField(tool, path)
      const walk = `${tool.api} ${path} ${written}`
      const [toFirstStep, seen] = walks.get(walk) ?? [
        PathMatcher.of([written.slice(0, written.length - path.length + 1)]),
        new Map(),
      ]
      walks.set(walk, [toFirstStep, seen])
      const fromRecord = PathMatcher.of([path.slice(1)])
      for (const { holder, schema, inner } of walkFields(listReplySchemas(tool), toFirstStep, ir.schemas, seen))
        if (inner?.isEnd && (fromRecord.isEnd || reachesField([schema], fromRecord, ir.schemas)))
          field.holders.set(identify(holder), holder)
      const record = role && role.action !== 'run' && readRecord(ir, role.endpoint)
      if (record && (field.holders.has(identify(record)) || record.fields.length === 0))
        field.resources.add(role.resource)
    }
  }
  return [...fields.values()]
}

/** The record, or a listing's row, inside the reply's wrappers. */
const readRecord = (ir: Ir, endpoint: Endpoint): Level =>
  (findRole(ir, endpoint).wrapper ?? []).reduce(
    ({ fields }, key) => readLevel(fields.find(([name]) => name === key)?.[1] ?? {}, ir.schemas),
    readLevel(endpoint.output ?? {}, ir.schemas),
  )

const listFieldNames = memoize(({ fields }: Level) =>
  [...new Set(fields.map(([name]) => foldSpelling(name)))].sort().join(),
)

const identify = (level: Level): string => `${level.names} ${listFieldNames(level)}`

const hasField = ({ fields }: Level, name = ''): boolean =>
  fields.some(([each]) => foldSpelling(each) === foldSpelling(name))

/** Named schemas are told apart by name, since many have only an id and a name. One that is written in place has none. */
function isSameRecord(holder: Level, level: Level, field: string | undefined, schemas: Schemas): boolean {
  if (holder.names.length === 0 || level.names.length === 0) return listFieldNames(holder) === listFieldNames(level)
  // A shared base, such as one with the timestamps, says nothing of a field that it lacks.
  return holder.names.some(
    (name) => level.names.includes(name) && hasField(readLevel(own(schemas, name) ?? {}, schemas), field),
  )
}

const createHolderTest = ({ path: [name], holders }: MaskedField, schemas: Schemas): ((level: Level) => boolean) =>
  memoize(
    (level: Level) =>
      hasField(level, name) && [...holders.values()].some((holder) => isSameRecord(holder, level, name, schemas)),
  )

/** Wherever the reply holds a record of the same schema, by the key above that record. */
function placeBySchema({ schemas }: Ir, tool: Tool, field: MaskedField): Path[] {
  const roots = listReplySchemas(tool)
  const isHolder = createHolderTest(field, schemas)
  const paths = roots.some((root) => isHolder(readLevel(root, schemas))) ? [field.path] : []
  const keys = new Set<string>()
  for (const { name, schema } of walkFields(roots, undefined, schemas))
    if (isHolder(readLevel(schema, schemas))) keys.add(name ?? ANY_FIELD)
  return [...paths, ...[...keys].map((key) => [ANY_DEPTH, key, ...field.path])]
}

function placeBySelection(selected: SelectedField[], written: Path[], fields: MaskedField[]): Path[] {
  const typed = fields.map(({ path, holders }) => ({
    path,
    types: [...holders.values()].flatMap(({ names }) => names),
  }))
  return placeInOperation(selected, [...written.map((path) => ({ path, types: [] })), ...typed])
}

/** A listing's rows may have a schema of their own, and an export or a history has none that shows the field. */
function placeByResource(ir: Ir, tool: Tool, { path, resources }: MaskedField): Path[] {
  const role = findRole(ir, tool)
  if (!role) return []
  const { endpoint, resource, wrapper = [] } = role
  if (resources.has(resource)) return [isDescribed(ir, tool) ? [...wrapper, ...path] : [ANY_DEPTH, ...path]]
  const route = endpoint.path.replace(/\{[^}]*\}/g, '{}')
  const rests = [...resources].flatMap((outer) => (route.startsWith(outer.path) ? route.slice(outer.path.length) : []))
  if (rests.some((rest) => /^[/.:][^/{]+\/?$/.test(rest)))
    return [[...(isDescribed(ir, tool) ? wrapper : [ANY_DEPTH]), ...path]]
  // Below one record lie other records and files, whose field of that name is their own.
  const isJson = /json/i.test(successResponse(endpoint)?.content_type ?? '')
  return isJson && !hasField(readRecord(ir, endpoint), path[0]) && rests.some((rest) => rest.startsWith('/{}/'))
    ? [path]
    : []
}
