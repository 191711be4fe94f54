// Every field of a tool or a skill that has no comparison of its own. A change counts as a break unless it is listed here.

import type { Endpoint, Ir, Response, Tool, Workflow } from '@x-cli/ir'
import { BODY_ARG, findRole, findTool, shortNameOf } from '@x-cli/ir'
import { isEqual, mapValues, omit, own } from '@x-cli/util'
import { WRITE_LIMITS } from './rules.js'
import type { Change, Note } from './tools.js'
import type { CompareValues, ValueChange } from './values.js'

/** What only informs an agent, or only describes a reply. `*` is any key, and a path covers all below it. */
const HARMLESS = [
  ...['title', 'version', 'description', 'lang', 'instructions', 'domains', 'lean_tool_mode'],
  ...['description', 'scopes', 'user_flow.scopes'].map((key) => `security_schemes.*.${key}`),
  ...['operation_id', 'domain', 'tags', 'deprecated', 'ambiguous_names', 'effect', 'presumed'],
  ...['responses', 'accept', 'formats', 'params.*.example', 'params.*.deprecated', 'request_body.example'],
  ...['steps.*.description', 'rules.keywords', 'rules.hide.*.param', 'rules.*.*.schema'],
  ...['description', 'schema', 'example', 'deprecated'].map((key) => `rules.fixed.*.param.${key}`),
].map((path) => path.split('.'))

type Fields = Record<string, unknown>

const indexBy = <Item>(items: Item[], toEntry: (item: Item) => [string | number, unknown]): Fields =>
  Object.fromEntries(items.map(toEntry))

const keepShared = (record: Fields = {}, other: Fields = {}): Fields =>
  Object.fromEntries(Object.entries(record).filter(([key]) => Object.hasOwn(other, key)))

function toNote({ path, text }: ValueChange, message = `${path.join('.')} ${text}`): Note {
  const keys = path[0] === 'apis' && path.length > 2 ? path.slice(2) : path
  const isHarmless = HARMLESS.some(
    (pattern) => pattern.length <= keys.length && pattern.every((key, at) => key === '*' || key === keys[at]),
  )
  return { breaking: !isHarmless, message }
}

/** These belong to the whole skill, so the field's name stands in a tool's place. */
export function compareSkillFields(old: Ir, now: Ir, compare: CompareValues): Change[] {
  const listDomains = ({ domains }: Ir): Fields => indexBy(domains, ({ name, description }) => [name, description])
  const listFields = (ir: Ir, other: Ir): Fields => ({
    // The tools are compared one by one, with their schemas, roles and relates.
    ...omit(ir, 'endpoints', 'workflow_only', 'api_tools', 'cli_tools', 'workflows', 'schemas', 'resources', 'relates'),
    writes: omit(ir.writes ?? {}, ...WRITE_LIMITS),
    domains: keepShared(listDomains(ir), listDomains(other)),
  })
  return compare(listFields(old, now), listFields(now, old)).map((change) => ({
    ...toNote(change, change.text),
    tool: change.path.join('.'),
  }))
}

export interface Version {
  ir: Ir
  tool: Tool
}

/** For two tools of one kind. A field or rule is left out if `explain` has words for a change of it alone. */
export function compareToolFields(
  old: Version,
  now: Version,
  compare: CompareValues,
  explain: (before: Tool, after: Tool) => Note[],
): Note[] {
  const isExplained = ([key = '', rule = '']: string[]): boolean => {
    const value = own<unknown>({ ...now.tool }, key)
    const changed = key === 'rules' ? { ...old.tool.rules, [rule]: own(value as Fields, rule) } : value
    return explain(old.tool, { ...old.tool, [key]: changed }).length > 0
  }
  return compare(listToolFields(old, now), listToolFields(now, old))
    .filter(({ path }) => !isExplained(path))
    .map((change) => toNote(change))
}

/** These mostly follow from other changes, so their details would only bury the cause. */
export function compareLinks(old: Version, now: Version): Note[] {
  const listLinks = ({ ir, tool }: Version, other: Ir): Fields => ({
    'has other relates': own(ir.relates, tool.id)?.filter(({ id }) => findTool(other, id)) ?? [],
    'is paged in another way, or has another place in its resource': omit(
      findRole(ir, tool) ?? {},
      'endpoint',
      'resource',
      'tool',
    ),
  })
  const [before, after] = [listLinks(old, now.ir), listLinks(now, old.ir)]
  return Object.keys(before).flatMap((message) =>
    isEqual(before[message], after[message]) ? [] : { breaking: false, message },
  )
}

/** These follow from a tool's schemas and from its protocol's `document`. */
const FROM_SCHEMAS = ['protocol', 'selected_by', 'role', 'paging', 'nodes', 'selected']

/** Without what the comparison of schemas reports: the arguments, the replies, and which of them come and go. */
function listToolFields({ ir, tool }: Version, other: Version): Fields {
  const isShared = (arg: string): boolean => [tool, other.tool].every(({ input }) => own(input.properties, arg))
  const {
    params,
    request_body: body,
    responses,
    steps,
    protocol,
  } = tool as Partial<Omit<Endpoint, 'kind'> & Omit<Workflow, 'kind'>>
  const stepNames = (other.tool as Partial<Workflow>).steps?.map(({ name }) => name)
  return {
    ...omit(tool, 'input', 'output', 'digests', ...FROM_SCHEMAS),
    short_name: shortNameOf(ir, tool),
    ...(protocol && { [protocol.kind]: { type: protocol.type, document: protocol.document } }),
    short_args: keepShared(tool.short_args, other.tool.short_args),
    // No rule depends on the order of its list, or on where it was written.
    rules: mapValues(omit(tool.rules ?? {}, 'origins'), sortList),
    params: indexBy(params?.filter(({ arg }) => isShared(arg)) ?? [], (param) => [param.arg, omit(param, ...IN_INPUT)]),
    request_body: body && isShared(BODY_ARG) ? omit(body, ...IN_INPUT) : undefined,
    responses: indexBy(responses ?? [], (response) => [labelStatus(response), omit(response, 'schema')]),
    steps: indexBy(steps ?? [], (step) => [step.name, step]),
    step_order: steps?.map(({ name }) => name).filter((name) => stepNames?.includes(name)),
  }
}

const IN_INPUT = ['schema', 'description', 'required']

export const labelStatus = ({ status, range }: Response): string =>
  range ? `${status / 100}XX` : String(status || 'default')

const sortList = (value: unknown): unknown =>
  Array.isArray(value) ? value.toSorted((one, other) => (JSON.stringify(one) < JSON.stringify(other) ? -1 : 1)) : value
