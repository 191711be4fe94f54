import { createHash } from 'node:crypto'
import type { Ir, Schema, Schemas } from '@x-cli/ir'
import {
  docComment,
  type Part,
  perPart,
  type RenderOptions,
  renderType,
  resolve,
  typeName,
  withoutLoops,
} from '@x-cli/ir'
import { schemaDoc } from './docs.js'
import { UPLOAD } from './media.js'
import type { Namer } from './names.js'
import { schemaUses, USES, type Use } from './schema-uses.js'

export interface SchemaTypes {
  schemas: Schemas
  declarations: string[]
  /** By use, the type of each schema that is used so. */
  names: Record<Use, ReadonlyMap<string, string>>
  /** The declared types that are enums. */
  enums: [type: string, schema: Schema][]
  /** `prefix` goes before the names of types, for use in another file. */
  render(schema: Schema, use: Use, layout?: { indent?: string; prefix?: string }): string
  /** A text that is rendered from one part alone, which a later build keeps while no type is renamed. */
  kept(part: Part, key: string, write: () => string): string
}

const keptTexts = perPart((_ir, _part: Part) => new Map<string, { naming: string; text: string }>())

/** A schema is one type, unless its uses differ: then `Pet` is the reply's, `PetInput` and `PetUpload` are sent. */
export function createSchemaTypes(ir: Ir, claim: Namer): SchemaTypes {
  const { schemas } = ir
  const names: Record<Use, Map<string, string>> = { response: new Map(), request: new Map(), multipart: new Map() }
  const declared = nameTypes(ir, claim, names)

  const render: SchemaTypes['render'] = (schema, use, { indent = '', prefix = '' } = {}) => {
    const options: RenderOptions = {
      direction: use === 'response' ? use : 'request',
      indent,
      comment: schemaDoc,
      reference: (name) => (names[use].has(name) ? prefix + names[use].get(name) : 'unknown'),
      file: use === 'multipart' ? UPLOAD : 'string',
      int64: 'number | bigint',
    }
    return renderType(schema, schemas, options)
  }
  const allNames = JSON.stringify(USES.map((use) => [...names[use]]))
  const naming = createHash('sha256').update(allNames).digest('base64')
  const kept: SchemaTypes['kept'] = (part, key, write) => {
    const texts = keptTexts(ir, part)
    const known = texts.get(key)
    const text = known?.naming === naming ? known.text : write()
    texts.set(key, { naming, text })
    return text
  }
  const declarations = declared.map(({ name, use }) =>
    kept(schemas[name] as Schema, `${use} ${name}`, () => {
      const schema = withoutLoops(name, schemas)
      return `${docComment(schemaDoc(schema))}export type ${names[use].get(name)} = ${render(schema, use)};`
    }),
  )
  const enums = declared.flatMap(({ name, use }): SchemaTypes['enums'] => {
    const schema = resolve(schemas[name] as Schema, schemas)
    return schema.enum ? [[names[use].get(name) as string, schema]] : []
  })
  return { schemas, names, declarations, enums, render, kept }
}

const SUFFIXES = { response: '', request: 'Input', multipart: 'Upload' } as const

/** Fills `names`, and returns the types to declare. */
function nameTypes(ir: Ir, claim: Namer, names: Record<Use, Map<string, string>>): { name: string; use: Use }[] {
  const { reached, oneWay, withFiles } = schemaUses(ir)
  const differs = (name: string, a: Use, b: Use): boolean =>
    ([a, b].includes('response') && oneWay.has(name)) || ([a, b].includes('multipart') && withFiles.has(name))
  // Every schema claims its own name before any gets a suffixed one.
  const plainNames = Object.keys(ir.schemas).map(
    (name) => [name, claim(typeName(name), `${typeName(name)}Schema`)] as const,
  )
  return plainNames.flatMap(([name, plain]) => {
    const declared: Use[] = []
    for (const use of USES.filter((one) => reached[one].has(name))) {
      const same = declared.find((other) => !differs(name, other, use))
      const shared = same && names[same].get(name)
      names[use].set(name, shared ?? (declared.length === 0 ? plain : claim(plain + SUFFIXES[use])))
      if (!same) declared.push(use)
    }
    return declared.map((use) => ({ name, use }))
  })
}
