import type { JsonType, Schema } from '@x-cli/ir'
import { isRecord, mapValues } from '@x-cli/util'

export interface RustSchema {
  description?: string | null
  json_schema?: unknown
  resolved?: {
    properties?: Record<string, RustSchema> | null
    required?: string[] | null
    items?: RustSchema | null
  } | null
}

const TYPES: unknown[] = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'] satisfies JsonType[]

/**
 * Keeps what tells a model the shape of a value. The raw schema is in the document's own dialect and its references
 * point nowhere, so `resolved` fills the gaps. The Rust x-cli checked no call, so a rule in doubt is left out.
 */
export function schemaFromRust(rust: RustSchema | null | undefined): Schema {
  const raw = isRecord(rust?.json_schema) ? rust.json_schema : {}
  const schema: Schema = {}
  const description = raw.description ?? rust?.description
  if (typeof description === 'string') schema.description = description
  if (typeof raw.format === 'string') schema.format = raw.format
  const orNull = raw.nullable === true || raw['x-nullable'] === true
  const types = [raw.type].flat().filter((type) => TYPES.includes(type)) as JsonType[]
  if (types.length > 0)
    schema.type = orNull ? [...new Set([...types, 'null' as const])] : types.length > 1 ? types : types[0]
  if (Array.isArray(raw.enum) && raw.enum.length > 0)
    schema.enum = orNull ? [...new Set([...raw.enum, null])] : raw.enum

  const fields = {
    ...mapValues(isRecord(raw.properties) ? raw.properties : {}, unresolved),
    ...rust?.resolved?.properties,
  }
  if (Object.keys(fields).length > 0) schema.properties = mapValues(fields, schemaFromRust)
  const items = rust?.resolved?.items ?? (raw.items ? unresolved(raw.items) : undefined)
  if (items) schema.items = schemaFromRust(items)
  if (raw.readOnly === true) schema.readOnly = true
  const required = Array.isArray(raw.required) ? raw.required : rust?.resolved?.required
  if (required?.length) schema.required = required.map(String)
  return schema
}

const unresolved = (raw: unknown): RustSchema => ({ json_schema: raw })
