import type { Endpoint, Ir } from '@x-cli/ir'
import { cached, isTextSearch } from '@x-cli/ir'
import { type Action, actionsIn } from './actions.js'
import { type Entities, type Entity, entitiesIn } from './entities.js'
import { type IdFields, idFieldsIn } from './id-fields.js'
import { type IdInput, idInputsOf } from './id-inputs.js'
import { NearbyIndex, type PathNode, type PathTree, pathTreeOf } from './path-tree.js'
import { type Resources, resourcesIn } from './resources.js'

/** What is worked out once about an API, for the inference to look up. */
export interface ApiMap {
  endpoints: Endpoint[]
  tree: PathTree
  entities: Entities
  idFields: IdFields
  resources: Resources
  mainOf(endpoint: Endpoint): Entity
  actionsAt(node: PathNode): Action[]
  idInputsOf(endpoint: Endpoint): IdInput[]
  /** By the noun of the entity whose id is needed. */
  idInputs: NearbyIndex<IdInput>
}

export function mapApi({ endpoints: byId, schemas }: Ir): ApiMap {
  const endpoints = Object.values(byId)
  const tree = pathTreeOf(endpoints)
  const entities = entitiesIn(schemas)
  const mainOf = cached((endpoint: Endpoint) => entities.main(endpoint, tree.of(endpoint).noun))
  const resources = resourcesIn(tree, mainOf)

  const nounsGivenBy = (endpoint: Endpoint): string[] => {
    const { recordType, nouns } = mainOf(endpoint)
    const node = tree.of(endpoint)
    if (recordType.fields.has('id')) return nouns.length > 0 && !node.isVerb ? nouns : [...nouns, node.noun]
    if (recordType.fields.size === 0) return node.isVerb ? [node.noun] : []
    return isTextSearch(endpoint) ? entities.inner(recordType).flatMap((entity) => entity.nouns.slice(0, 1)) : []
  }
  const known = new Set([
    ...tree.all.flatMap((node) => resources.at(node)?.nouns ?? []),
    ...endpoints.flatMap(nounsGivenBy),
  ])
  known.delete('')

  const idInputsAt = cached((endpoint: Endpoint) => idInputsOf(endpoint, tree.of(endpoint), schemas, known))
  const idInputs = new NearbyIndex<IdInput>()
  const all = endpoints.filter(({ deprecated }) => !deprecated).flatMap(idInputsAt)
  for (const input of all.sort((a, b) => Number(b.isEssential) - Number(a.isEssential))) {
    idInputs.add(input.noun, tree.of(input.endpoint), input)
  }
  const [idFields, actionsAt] = [idFieldsIn(schemas, entities), actionsIn(tree, resources)]
  return { endpoints, tree, entities, idFields, resources, mainOf, actionsAt, idInputsOf: idInputsAt, idInputs }
}
