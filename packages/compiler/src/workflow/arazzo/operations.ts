import type { Endpoint } from '@x-cli/ir'
import { didYouMean, percentDecode, splitPointer } from '@x-cli/util'
import type { SourceNode } from '../../authored/node.js'
import type { Targets } from '../targets.js'
import { refuse } from './expressions.js'

/** Sources are never fetched: their operations and workflows are looked up in the skill that is being built. */
export function readSourceNames(list: SourceNode, targets: Targets): string[] {
  const sources = list.items().filter((node) => node.hasShape('a source description', ['name', 'url', 'type']))
  const typeOf = (source: SourceNode): string =>
    source.get('type').oneOf(['openapi', 'arazzo', 'asyncapi']) ?? 'openapi'
  for (const source of sources) if (typeOf(source) === 'asyncapi') refuse(source.get('type'), 'An AsyncAPI source')
  const [, second] = targets.apis.length > 0 ? [] : sources.filter((source) => typeOf(source) === 'openapi')
  second?.warn(
    'several-sources',
    'This skill has one OpenAPI document. The operations of every source are looked up in it.',
  )
  return sources.flatMap((source) => source.required('name').text() ?? [])
}

/** An operationId or a workflowId, without its `$sourceDescriptions.`. The source's name stays if it is an API's. */
export function unqualified(node: SourceNode, sources: string[], apis: string[] = []): string {
  const text = node.text() ?? ''
  const [, source, name] = /^\$sourceDescriptions\.([^.]+)\.(.+)$/.exec(text) ?? []
  if (source !== undefined) checkSource(source, node, sources)
  return source !== undefined && apis.includes(source) ? `${source}.${name}` : (name ?? text)
}

function checkSource(name: string, node: SourceNode, sources: string[]): void {
  if (sources.includes(name)) return
  node.error('unknown-source', `"${name}" is not in sourceDescriptions.${didYouMean(name, sources)}`)
}

export function endpointAtPath(node: SourceNode, sources: string[], targets: Targets): Endpoint | undefined {
  const [, source, fragment] =
    /^(?:\{\$sourceDescriptions\.([^.}]+)[^}]*\}|[^#]*)#(\/.*)$/.exec(node.text() ?? '') ?? []
  if (source !== undefined) checkSource(source, node, sources)
  const [top, path, method, ...rest] = splitPointer(percentDecode(fragment ?? ''))
  if (top !== 'paths' || path === undefined || rest.length > 0) {
    return node.mustBe('like {$sourceDescriptions.api.url}#/paths/~1pets/get')
  }
  const isOfSource = ({ api }: Endpoint): boolean => api === source || !targets.apis.includes(source ?? '')
  const onPath = targets.endpoints.filter((endpoint) => endpoint.path === path && isOfSource(endpoint))
  const found = onPath.filter((endpoint) => !method || endpoint.method === method.toUpperCase())
  const methods = onPath.map((endpoint) => `/${endpoint.method.toLowerCase()}`).join(' or ')
  if (found.length === 1) {
    if (!method) node.warn('incomplete-operation-path', `This names a path, and no operation. End it with ${methods}.`)
    return found[0]
  }
  if (methods) return node.error('unknown-endpoint', `This names no operation of ${path}. End it with ${methods}.`)
  const paths = targets.endpoints.map((endpoint) => endpoint.path)
  return node.error('unknown-endpoint', `The document has no path ${path}.${targets.suggest(path, paths)}`)
}
