import { ifPossible, isRecord, mapValues } from '@x-cli/util'
import { idNameOf, isLookUp } from '../discovery/path.js'
import { foldName, wordsOf } from '../discovery/words.js'
import type { Endpoint, Ir } from '../model.js'
import { followPath } from '../paging.js'
import { BODY_ARG } from '../reserved.js'
import type { Schema, Schemas } from '../schema.js'
import { jsonTypeOf } from '../shape.js'
import { successResponse } from '../signature.js'
import { findIdField, type IdParam, listIdNames } from './ids.js'
import type { RecordAction, Resource, ResourceOperation } from './model.js'
import { stepNoun, toNoun } from './nouns.js'
import { derivePaging, type Paging, positionFields } from './paging.js'
import {
  describesRecords,
  findRecord,
  isPlainScalar,
  type RecordPlace,
  readRecordType,
  UNDESCRIBED,
} from './records.js'
import { groupSteps, type Route, readRoute } from './routes.js'

/** An operation, with what its path and its arguments say. */
interface Member extends Route {
  endpoint: Endpoint
  paging: Paging | undefined
}

const LISTS =
  /^(search|list|query|page|paged|paging|paginate|paginated|find|filter|get|browse|scan)$|查询|列表|分页|搜索/
const WRITES = /^(create|add|update|delete|remove|save|set|export|import|send|purge)$|新增|创建|删除|修改|导出/
/** The reply of a read says most about a record. */
const ORDER: RecordAction[] = ['read', 'list', 'change', 'replace', 'create', 'delete', 'run']

/** Reads only the endpoints and the schemas, so a stored skill gives the same model as its build would have. */
export function deriveResources({ endpoints, workflow_only, schemas }: Ir): Resource[] {
  const everyEndpoint = Object.values({ ...endpoints, ...workflow_only })
  return [...new Set(everyEndpoint.map(({ api }) => api))].flatMap((api) => {
    const all = everyEndpoint.filter((endpoint) => endpoint.api === api)
    const splitPath = groupSteps(all)
    const groups = new Map<string, Member[]>()
    for (const endpoint of all) {
      const route = readRoute(splitPath(endpoint))
      const mayPage = endpoint.method === 'POST' || isLookUp(endpoint) || endpoint.rules?.paging
      const member = { ...route, endpoint, paging: mayPage ? derivePaging(endpoint, schemas) : undefined }
      // `/comments/{postId}` lists what belongs to one record, and picks no comment.
      if (route.idParam && listsById(member, schemas)) {
        member.steps.push({ key: '', param: route.idParam, isId: true })
        member.idParam = undefined
      }
      const path = member.steps.map(({ key, param }) => `/${param ? '{}' : key}`).join('')
      if (!groups.get(path)?.push(member)) groups.set(path, [member])
    }
    return [...groups].map(([path, members]) => ({ path, operations: deriveOperations(members, schemas) }))
  })
}

function listsById(member: Member, schemas: Schemas): boolean {
  if (!reads(member)) return false
  const { many, keys } = locateRecord(member, false, schemas)
  return many && (keys.length === 0 || member.verb === 'list' || positionFields(member.paging).length > 0)
}

function deriveOperations(members: Member[], schemas: Schemas): ResourceOperation[] {
  const idNames = members.flatMap(({ idParam }) => (idParam ? foldName(idParam.name) : []))
  const located = members.map((member) => {
    const { idParam, verb, paging, endpoint } = member
    const isUsualList = verb ? verb === 'list' : idNames.length > 0 && endpoint.method === 'GET'
    const expectsList = !idParam && (isUsualList || positionFields(paging).length > 0)
    const place = locateRecord(member, expectsList, schemas)
    const record = readRecordType(place.schema, schemas)
    const lists = !idParam && reads(member) && (place.many || (expectsList && record.fields.size === 0))
    return { ...member, place, record, lists }
  })
  const isCollection = located.some(({ idParam, verb, lists }) => idParam ?? verb ?? lists)
  const rank = ({ action, idParam, verb, endpoint }: Member & { action: RecordAction }): number =>
    ORDER.indexOf(action) * 8 + (endpoint.deprecated ? 4 : 0) + (idParam || verb === 'read' ? 0 : 2) + (verb ? 1 : 0)
  const sorted = located
    .map((member) => ({ ...member, action: member.lists ? 'list' : chooseAction(member, isCollection, members) }))
    .sort((a, b) => rank(a) - rank(b))
  const record = sorted.find((each) => each.record.fields.size > 0 && each.action !== 'delete')?.record
  const noun = members[0]?.steps.map((step) => (step.param ? '' : stepNoun(step))).findLast(Boolean) ?? ''

  return sorted.map(({ endpoint, action, idParam, place, paging }) => {
    const picksOne = isCollection && action !== 'list' && action !== 'create'
    const [id_arg, param] = idParam
      ? [[idParam.arg], idParam]
      : (picksOne && findIdArgument(endpoint, action, noun, idNames, schemas)) || []
    const id_field = record && param && findIdField(record, listIdNames(record, param, [noun], schemas), schemas)
    return {
      tool: endpoint.id,
      action,
      ...(id_arg && { id_arg }),
      ...(id_field && { id_field }),
      ...(place.keys.length > 0 && { wrapper: place.keys }),
      ...(place.many && { many: true }),
      ...(paging && { paging }),
    }
  })
}

/** Whether it only looks. A POST that takes a position and is named like a search does. */
function reads({ endpoint, paging, verb }: Member): boolean {
  if (endpoint.rules?.paging) return true
  if (isLookUp(endpoint))
    return (
      !verb ||
      verb === 'list' ||
      verb === 'read' ||
      endpoint.rules?.origins.some(({ rule }) => rule === 'readOnly') === true
    )
  if (positionFields(paging).length === 0) return false
  const names = [endpoint.path.split('/').at(-1), endpoint.operation_id].flatMap((name) => wordsOf(name ?? ''))
  const words = [...names, ...wordsOf(endpoint.summary ?? '').slice(0, 1)]
  return words.some((word) => LISTS.test(word)) && !words.some((word) => WRITES.test(word))
}

function chooseAction(member: Member, isCollection: boolean, members: Member[]): RecordAction {
  const { endpoint, verb, idParam } = member
  if (reads(member)) return 'read'
  if (endpoint.method === 'DELETE' || verb === 'delete') return 'delete'
  if (verb === 'create' && !idParam) return 'create'
  if (endpoint.method === 'PUT') return 'replace'
  if (endpoint.method === 'PATCH' || verb === 'change' || idParam) return 'change'
  if (verb || endpoint.method !== 'POST') return 'run'
  return isCollection ? 'create' : members.some(reads) ? 'change' : 'run'
}

/** Where the reply holds its record: by the owner's rule, by its schema, or else by its example. */
function locateRecord({ endpoint, noun }: Member, expectsList: boolean, schemas: Schemas): RecordPlace {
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

/** The id in a query or a body, as in `GET /user/getById?id=`, `PUT /pets {id}` and `POST /user/delete {ids}`. */
function findIdArgument(
  { params, request_body }: Endpoint,
  action: RecordAction,
  noun: string,
  idNames: string[],
  schemas: Schemas,
): [keys: string[], param: IdParam] | undefined {
  const { fields, items } = readRecordType(request_body?.schema ?? UNDESCRIBED, schemas)
  if (action === 'delete' && items && isPlainScalar(items)) return [[BODY_ARG], { name: 'id', schema: items }]
  const inputs = [
    ...params.flatMap((param): [string[], IdParam][] => (param.location === 'query' ? [[[param.arg], param]] : [])),
    ...[...fields.values()].map((field): [string[], IdParam] => [[BODY_ARG, field.name], field]),
  ].filter(
    // A body may repeat its parent's id. And a PUT of several ids sets a group's members, and changes no record.
    ([, { name, schema }]) =>
      !params.some((param) => param.location === 'path' && param.name === name) &&
      (action === 'delete' || !readRecordType(schema, schemas).items),
  )
  const isOwnId = (name: string, wanted: string): boolean => {
    const { entity, key } = idNameOf(name)
    return key === wanted && (entity === '' || ` ${noun}`.endsWith(` ${toNoun(entity)}`))
  }
  return (
    inputs.find(([, { name }]) => isOwnId(name, 'id')) ??
    inputs.find(([, { name }]) => isOwnId(name, 'uuid') || idNames.includes(foldName(name)))
  )
}
