import {
  cached,
  type Endpoint,
  findRole,
  type Ir,
  isLookUp,
  isTextSearch,
  type RecordAction,
  type RecordType,
  type Schemas,
} from '@x-cli/ir'
import { type Action, actionsIn } from './actions.js'
import { type Entity, hasIdOf, innerEntitiesIn, readMainEntity } from './entities.js'
import { type IdInput, idInputsOf } from './id-inputs.js'
import { NearbyIndex, type PathNode, type PathTree, pathTreeOf } from './path-tree.js'
import { type Resources, resourcesIn } from './resources.js'

/** What is worked out once about an API, for the inference to look up. */
export interface ApiMap {
  endpoints: Endpoint[]
  tree: PathTree
  schemas: Schemas
  resources: Resources
  actionOf(endpoint: Endpoint): RecordAction
  mainOf(endpoint: Endpoint): Entity
  innerOf(recordType: RecordType): Entity[]
  actionsAt(node: PathNode): Action[]
  idInputsOf(endpoint: Endpoint): IdInput[]
  /** By the noun of the entity whose id is needed. */
  idInputs: NearbyIndex<IdInput>
  /** The nouns of the entities whose ids some path takes. */
  inPaths: ReadonlySet<string>
  /** The entities whose ids some query or body takes, and no path. */
  looseNouns: ReadonlySet<string>
}

export function mapApi(ir: Ir): ApiMap {
  const { schemas } = ir
  const endpoints = Object.values(ir.endpoints)
  const tree = pathTreeOf(endpoints)
  const actionOf = (endpoint: Endpoint): RecordAction => findRole(ir, endpoint).action
  const mainOf = cached((endpoint: Endpoint) => readMainEntity(findRole(ir, endpoint), schemas))
  const innerOf = innerEntitiesIn(schemas)
  const resources = resourcesIn(tree, mainOf)

  const nounsGivenBy = (endpoint: Endpoint): string[] => {
    const { recordType, nouns } = mainOf(endpoint)
    const node = tree.of(endpoint)
    if (hasIdOf(recordType, [...nouns, node.noun]))
      return nouns.length > 0 && !node.isVerb ? nouns : [...nouns, node.noun]
    if (recordType.fields.size === 0) return node.isVerb ? [...nouns, node.noun] : []
    const holdsEntities = isTextSearch(endpoint) || node.isVerb
    return holdsEntities ? innerOf(recordType).flatMap((entity) => entity.nouns.slice(0, 1)) : []
  }
  const inPaths = new Set(tree.all.flatMap((node) => resources.at(node)?.nouns ?? []))
  const known = new Set([...inPaths, ...endpoints.flatMap(nounsGivenBy)])
  known.delete('')

  const idInputsAt = cached((endpoint: Endpoint) => idInputsOf(endpoint, tree.of(endpoint), schemas, known))
  const all = endpoints.filter(({ deprecated }) => !deprecated).flatMap(idInputsAt)
  const idInputs = new NearbyIndex<IdInput>()
  for (const input of bestFirst(all, tree)) idInputs.add(input.noun, tree.of(input.endpoint), input)
  const looseNouns = new Set(all.map(({ noun }) => noun).filter((noun) => !inPaths.has(noun)))
  const actionsAt = actionsIn(tree, resources, actionOf)
  const lookUps = { actionOf, mainOf, innerOf, actionsAt, idInputsOf: idInputsAt }
  return { endpoints, schemas, tree, resources, idInputs, inPaths, looseNouns, ...lookUps }
}

/** An id is most often fetched in order to make something of it, and a short path with much below it matters more. */
function bestFirst(inputs: IdInput[], tree: PathTree): IdInput[] {
  const worth = cached(({ endpoint, isEssential }: IdInput): number => {
    const { depth, size, ids, isVerb, parent } = tree.of(endpoint)
    const writes = endpoint.method === 'POST' && !isLookUp(endpoint)
    return (
      (isEssential ? 3 : 0) +
      (writes ? 2 : 0) +
      0.5 * Math.log2(isVerb && parent ? parent.size : size) -
      depth -
      ids.length
    )
  })
  return inputs.toSorted((a, b) => worth(b) - worth(a))
}
