import { ifPossible, isEqual, isRecord, mapValues } from '@x-cli/util'
import type { PathStep } from '../discovery/path.js'
import { wordsOf } from '../discovery/words.js'
import type { Endpoint, Ir } from '../model.js'
import { followPath } from '../paging.js'
import { perPart } from '../per-part.js'
import type { Schema, Schemas } from '../schema.js'
import { jsonTypeOf } from '../shape.js'
import { successResponse } from '../signature.js'
import { findIdArgument, findIdField, listIdNames } from './ids.js'
import type { RecordAction, Resource, ResourceOperation } from './model.js'
import { stepNoun } from './nouns.js'
import { derivePaging, type Paging, positionFields } from './paging.js'
import { describesRecords, findRecord, type RecordPlace, readRecordType, UNDESCRIBED } from './records.js'
import { groupSteps, type Route, readRoute } from './routes.js'

/** An operation, with what its path and its arguments say. */
interface Member {
  endpoint: Endpoint
  route: Route
  paging: Paging | undefined
  isRead: boolean
}

const LISTS =
  /^(search|list|query|page|paged|paging|paginate|paginated|find|filter|get|browse|scan)$|查询|列表|分页|搜索/
const WRITES = /^(create|add|update|delete|remove|save|set|export|import|send|purge)$|新增|创建|删除|修改|导出/
/** The reply of a read says most about a record. */
const ORDER: RecordAction[] = ['read', 'list', 'change', 'replace', 'create', 'delete', 'run']

/** Reads only the endpoints and the schemas, so a stored skill gives the same model as its build would have. */
export function deriveResources(ir: Ir): Resource[] {
  const { endpoints, workflow_only, schemas } = ir
  const everyEndpoint = Object.values({ ...endpoints, ...workflow_only })
  return [...new Set(everyEndpoint.map(({ api }) => api))].flatMap((api) => {
    const all = everyEndpoint.filter((endpoint) => endpoint.api === api)
    if (all[0]?.protocol) return groupByType(all, schemas)
    const splitPath = groupSteps(all)
    const groups = new Map<string, Kept[]>()
    for (const endpoint of all) {
      const kept = keepMember(ir, endpoint, splitPath(endpoint))
      const path = kept.member.route.steps.map(({ key, param }) => `/${param ? '{}' : key}`).join('')
      if (!groups.get(path)?.push(kept)) groups.set(path, [kept])
    }
    return [...groups].map(([path, group]) => ({ path, operations: keepOperations(group, schemas) }))
  })
}

/** What was derived for an endpoint, and from what beside the endpoint itself. A rebuild gets it if that is unchanged. */
interface Kept {
  steps: PathStep[]
  member: Member
  /** Only on the first of a resource's endpoints. */
  group?: { members: Member[]; operations: ResourceOperation[] }
}

const findSlot = perPart((_ir, _endpoint: Endpoint): { kept?: Kept } => ({}))

function keepMember(ir: Ir, endpoint: Endpoint, steps: PathStep[]): Kept {
  const slot = findSlot(ir, endpoint)
  if (!slot.kept || !isEqual(slot.kept.steps, steps))
    slot.kept = { steps, member: readMember(endpoint, readRoute(steps), ir.schemas) }
  return slot.kept
}

function keepOperations(group: Kept[], schemas: Schemas): ResourceOperation[] {
  const [first, members] = [group[0] as Kept, group.map(({ member }) => member)]
  const before = first.group?.members ?? []
  if (!first.group || before.length !== members.length || before.some((member, at) => member !== members[at]))
    first.group = { members, operations: deriveOperations(members, schemas) }
  return first.group.operations
}

/** A protocol has no paths to go by, so a resource is a type of record. Its operations by `id` come before those by another key. */
function groupByType(endpoints: Endpoint[], schemas: Schemas): Resource[] {
  const groups = new Map<string, ResourceOperation[]>()
  for (const endpoint of endpoints) {
    const isRead = endpoint.effect === 'read'
    const { record, ...role } = endpoint.role ?? { action: isRead ? 'read' : 'run' }
    const paging = isRead && derivePaging(endpoint, true, schemas)
    const operation: ResourceOperation = { tool: endpoint.id, ...role, ...(paging && { paging }) }
    const path = record ? `/${record}` : endpoint.path
    if (!groups.get(path)?.push(operation)) groups.set(path, [operation])
  }
  const rank = ({ action, id_field }: ResourceOperation): number =>
    ORDER.indexOf(action) * 2 + Number(id_field !== 'id')
  return [...groups].map(([path, operations]) => ({ path, operations: operations.sort((a, b) => rank(a) - rank(b)) }))
}

function readMember(endpoint: Endpoint, route: Route, schemas: Schemas): Member {
  const mayPage = endpoint.effect === 'read' || /^(GET|POST)$/.test(endpoint.method) || endpoint.rules?.paging
  const paging = mayPage ? derivePaging(endpoint, onlyReads(endpoint, route, true), schemas) : undefined
  const isPaged = positionFields(paging).length > 0
  const member = { endpoint, route, paging, isRead: onlyReads(endpoint, route, isPaged) }
  if (!member.isRead || !route.idParam) return member
  // `/comments/{postId}` lists what belongs to one record, and picks no comment.
  const { many, keys } = locateRecord(member, false, schemas)
  if (!many || !(keys.length === 0 || route.verb === 'list' || isPaged)) return member
  const steps = [...route.steps, { key: '', param: route.idParam, isId: true }]
  return { ...member, route: { ...route, steps, idParam: undefined } }
}

/** Wider than the effect, which is `write` when in doubt: `POST /sessions/search` must still be paged. */
function onlyReads(endpoint: Endpoint, { verb = 'read' }: Route, isPaged: boolean): boolean {
  const { effect, method, rules, path, operation_id, summary } = endpoint
  if (effect === 'read' || rules?.paging) return true
  if (method === 'GET') return isPaged || verb === 'list' || verb === 'read'
  if (method !== 'POST' || effect === 'delete' || !(isPaged || verb === 'list')) return false
  const names = [path.split('/').at(-1), operation_id].flatMap((name) => wordsOf(name ?? ''))
  const words = [...names, ...wordsOf(summary ?? '').slice(0, 1)]
  return words.some((word) => LISTS.test(word)) && !words.some((word) => WRITES.test(word))
}

function deriveOperations(members: Member[], schemas: Schemas): ResourceOperation[] {
  const idNames = members.flatMap(({ route }) => route.idParam?.name ?? [])
  const located = members.map((member) => {
    const { idParam, verb } = member.route
    const isUsualList = verb ? verb === 'list' : idNames.length > 0 && member.endpoint.method === 'GET'
    const expectsList = !idParam && (isUsualList || positionFields(member.paging).length > 0)
    const place = locateRecord(member, expectsList, schemas)
    const record = readRecordType(place.schema, schemas)
    const isList = !idParam && member.isRead && (place.many || (expectsList && record.fields.size === 0))
    return { member, place, record, isList }
  })
  const isCollection = located.some(({ member: { route }, isList }) => route.idParam ?? route.verb ?? isList)
  const postAction = isCollection ? 'create' : members.some(({ isRead }) => isRead) ? 'change' : 'run'
  const sorted = located
    .map(({ member, place, record, isList }) => {
      const action = isList ? 'list' : chooseAction(member, postAction)
      return { member, place, record, action, rank: rankOperation(member, action) }
    })
    .sort((a, b) => a.rank - b.rank)
  const record = sorted.find((each) => each.record.fields.size > 0 && each.action !== 'delete')?.record
  const named = members[0]?.route.steps.findLast((step) => !step.param && stepNoun(step))
  const noun = named ? stepNoun(named) : ''

  return sorted.map(({ member: { endpoint, route, paging }, action, place }) => {
    const picksOne = isCollection && action !== 'list' && action !== 'create'
    const [keys, param] = route.idParam
      ? [[route.idParam.arg], route.idParam]
      : (picksOne && findIdArgument(endpoint, action, noun, idNames, schemas)) || []
    const field = record && param && findIdField(record, listIdNames(record, param, [noun], schemas), schemas)
    const operation: ResourceOperation = { tool: endpoint.id, action }
    if (keys) operation.id_arg = keys
    if (field) operation.id_field = field
    if (place.keys.length > 0) operation.wrapper = place.keys
    if (place.many) operation.many = true
    if (paging) operation.paging = paging
    return operation
  })
}

/** `postAction` is what a plain POST does at this path. */
function chooseAction({ endpoint, route: { verb, idParam }, isRead }: Member, postAction: RecordAction): RecordAction {
  if (isRead) return 'read'
  if (endpoint.method === 'DELETE' || verb === 'delete') return 'delete'
  if (verb === 'create' && !idParam) return 'create'
  if (endpoint.method === 'PUT') return 'replace'
  if (endpoint.method === 'PATCH' || verb === 'change' || idParam) return 'change'
  return verb || endpoint.method !== 'POST' ? 'run' : postAction
}

/** Within an action, what is current comes first, then what picks one record, then what needs no verb. */
const rankOperation = ({ endpoint, route: { idParam, verb } }: Member, action: RecordAction): number =>
  ORDER.indexOf(action) * 8 + (endpoint.deprecated ? 4 : 0) + (idParam || verb === 'read' ? 0 : 2) + (verb ? 1 : 0)

/** Where the reply holds its record: by the owner's rule, by its schema, or else by its example. */
function locateRecord({ endpoint, route: { noun } }: Member, expectsList: boolean, schemas: Schemas): RecordPlace {
  const { schema, examples } = successResponse(endpoint) ?? {}
  const rule = endpoint.rules?.paging || {}
  const ruled = rule.items && followPath(rule.items, schema ?? UNDESCRIBED, schemas)
  if (ruled && 'keys' in ruled)
    return { keys: ruled.keys, many: true, schema: readRecordType(ruled.schema, schemas).items ?? {} }
  const place = findRecord(schema ?? UNDESCRIBED, noun, schemas, expectsList)
  const written = examples?.[0]?.value
  if (written === undefined || place.many || describesRecords(place.schema, schemas)) return place
  // Documents often give JSON as a string.
  const example = typeof written === 'string' ? ifPossible(() => JSON.parse(written)) : written
  return findRecord(inferSchema(example), noun, schemas, expectsList)
}

function inferSchema(value: unknown): Schema {
  if (Array.isArray(value)) return { items: inferSchema(value[0]) }
  if (isRecord(value)) return { properties: mapValues(value, inferSchema) }
  return value == null ? {} : { type: jsonTypeOf(value) }
}
