import { type Endpoint, findRole, type Ir, type RecordType, type Role, type Schemas } from '@x-cli/ir'
import { cached } from '@x-cli/util'
import { type Action, actionsIn } from './actions.js'
import { type Entity, hasIdOf, innerEntitiesIn, readMainEntity } from './entities.js'
import { type IdInput, idInputsOf } from './id-inputs.js'
import { NearbyIndex, type PathNode, type PathTree, pathTreeOf } from './path-tree.js'
import { type Resources, resourcesIn } from './resources.js'

/** What is worked out once about an API, for the inference to look up. */
export interface ApiMap {
  /** By id. */
  endpoints: ReadonlyMap<string, Endpoint>
  tree: PathTree
  schemas: Schemas
  resources: Resources
  roleOf(endpoint: Endpoint): Role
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
  const roleOf = (endpoint: Endpoint): Role => findRole(ir, endpoint)
  const mainOf = cached((endpoint: Endpoint) => readMainEntity(roleOf(endpoint), schemas))
  const innerOf = innerEntitiesIn(schemas)
  const resources = resourcesIn(tree, mainOf)

  const nounsGivenBy = (endpoint: Endpoint): string[] => {
    const { recordType, nouns } = mainOf(endpoint)
    const node = tree.of(endpoint)
    if (hasIdOf(recordType, [...nouns, node.noun]))
      return nouns.length > 0 && !node.isVerb ? nouns : [...nouns, node.noun]
    return recordType.fields.size === 0 && node.isVerb ? [...nouns, node.noun] : []
  }
  const inPaths = new Set(tree.all.flatMap((node) => resources.at(node)?.nouns ?? []))
  const known = new Set([...inPaths, ...endpoints.flatMap(nounsGivenBy)])
  known.delete('')

  const idInputsAt = cached((endpoint: Endpoint) => idInputsOf(endpoint, tree.of(endpoint), schemas, known))
  const all = endpoints.filter(({ deprecated }) => !deprecated).flatMap(idInputsAt)
  const idInputs = new NearbyIndex<IdInput>()
  // The index keeps only the first few of a noun.
  for (const input of all.toSorted((a, b) => Number(b.isEssential) - Number(a.isEssential)))
    idInputs.add(input.noun, tree.of(input.endpoint), input)
  const looseNouns = new Set(all.map(({ noun }) => noun).filter((noun) => !inPaths.has(noun)))
  const actionsAt = actionsIn(tree, roleOf)
  const lookUps = { roleOf, mainOf, innerOf, actionsAt, idInputsOf: idInputsAt }
  return {
    endpoints: new Map(Object.entries(ir.endpoints)),
    schemas,
    tree,
    resources,
    idInputs,
    inPaths,
    looseNouns,
    ...lookUps,
  }
}
