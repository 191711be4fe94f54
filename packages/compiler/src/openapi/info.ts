import type { Domain, Endpoint, Ir } from '@x-cli/ir'
import { didYouMean, isRecord } from '@x-cli/util'
import { at, type DocNode, fieldsOf, whereOf } from '../load/doc-node.js'
import { SourceError } from '../problems/problem.js'
import type { Dialect, Reader } from './reader.js'

/** Files that are given as the document by mistake, by a key that gives them away. */
const OTHER_KINDS = Object.entries({
  arazzo: 'It is an Arazzo document: give it under "workflows".',
  overlay: 'It is an overlay: give it under "overlays".',
  steps: 'It looks like a workflow: give it under "workflows".',
  tools: 'It looks like a CliSpec: give it under "cliTools".',
  asyncapi: 'AsyncAPI is not supported.',
  swaggerVersion: 'Swagger 1 is not supported.',
  item: 'It looks like a Postman collection: convert it to OpenAPI first.',
})

/** Throws for what is no document of a version that we read. */
export function detectDialect(root: DocNode): Dialect {
  const fields = fieldsOf(root)
  const node = at(root, fields.openapi === undefined ? 'swagger' : 'openapi')
  if (node.value === undefined)
    throw new SourceError('not-openapi', `This is not an OpenAPI document. ${diagnose(root)}`, whereOf(root))
  const version = typeof node.value === 'object' ? JSON.stringify(node.value) : String(node.value).trim()
  if (/^v?2(\.0)*$/.test(version)) return '2.0'
  if (/^v?3(\.0(\..*)?)?$/.test(version)) return '3.0'
  if (/^v?3\.\d/.test(version)) return '3.1'
  const message = `Version ${version} is not supported. Swagger 2.0 and OpenAPI 3.0 to 3.2 are.`
  throw new SourceError('unsupported-version', message, whereOf(node))
}

function diagnose({ value, source }: DocNode): string {
  if (value == null) return 'It is empty.'
  if (/^\s*</.test(source.text)) return 'It is a web page or XML: give the address of the JSON or YAML itself.'
  const fields = isRecord(value) ? value : {}
  const misspelt = Object.keys(fields).flatMap((key) => didYouMean(key, ['openapi', 'swagger']) || [])
  return OTHER_KINDS.find(([key]) => key in fields)?.[1] ?? `It has no "openapi" or "swagger" key.${misspelt[0] ?? ''}`
}

export function readInfo(reader: Reader): { title: string | null } & Pick<Ir, 'version' | 'description'> {
  const info = reader.object(at(reader.root, 'info'), 'warn')
  return {
    title: reader.prose(at(info, 'title')),
    version: versionAsWritten(at(info, 'version')) ?? reader.text(at(info, 'version')) ?? '0.0.0',
    description: reader.prose(at(info, 'description')) ?? reader.prose(at(info, 'summary')),
  }
}

/** An unquoted `1.10` parses as 1.1, so a number is read again from the text. */
function versionAsWritten({ value, source }: DocNode): string | undefined {
  if (typeof value !== 'number') return undefined
  const written = Array.from(source.text.matchAll(/\bversion["']?\s*:\s*([\d.]+)/g), ([, digits]) => digits)
  return written.find((digits) => Number(digits) === value)
}

/** The domains that have endpoints: in the order of the document's tags, then as they occur. */
export function readDomains(endpoints: Endpoint[], reader: Reader): Domain[] {
  const domains = new Map<string, Domain>()
  const used = new Set(endpoints.map(({ domain }) => domain))
  for (const listed of reader.list(at(reader.root, 'tags'))) {
    const tag = reader.follow(listed, 'warn')
    const name = reader.text(at(tag, 'name'))
    if (name === null || !used.has(name)) continue
    const description = reader.prose(at(tag, 'description')) ?? reader.prose(at(tag, 'summary'))
    domains.set(name, { name, description, endpoint_ids: [] })
  }
  for (const { domain: name, id } of endpoints) {
    const domain = domains.get(name) ?? { name, description: null, endpoint_ids: [] }
    domains.set(name, domain)
    domain.endpoint_ids.push(id)
  }
  return [...domains.values()]
}
