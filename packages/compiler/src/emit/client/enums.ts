// The values of named enums, as plain objects, since `enum` is no erasable syntax.
import { docComment, literal, propertyKey, type Schema } from '@x-cli/ir'
import { schemaDoc } from './docs.js'
import { createNamer, type Namer } from './names.js'

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u

/** A text is its own key. A number takes the name that the document gives it, if any. */
function listMembers({ enum: values = [], 'x-meanings': meanings }: Schema): string[] {
  const claim = createNamer(values.filter((value) => typeof value === 'string'))
  return [...new Set(values)].flatMap((value) => {
    if (typeof value !== 'string' && typeof value !== 'number') return []
    const meaning = meanings?.[String(value)]?.split(':')[0] ?? ''
    const key = typeof value === 'string' ? value : claim(IDENTIFIER.test(meaning) ? meaning : String(value))
    return `  ${key === '__proto__' ? '["__proto__"]' : propertyKey(key)}: ${literal(value)},\n`
  })
}

/** An export of index.ts hides the type of the same name in types.ts, so the type is exported again. */
export function renderEnum(name: string, schema: Schema, claim: Namer): string[] {
  const members = listMembers(schema)
  if (members.length === 0) return []
  const local = claim(name, `${name}_`)
  const start = `${docComment(schemaDoc(schema))}${local === name ? 'export ' : ''}`
  const alias = local === name ? '' : `\nexport { ${local} as ${name} };`
  return [`${start}const ${local} = {\n${members.join('')}} as const;\n${start}type ${local} = types.${name};${alias}`]
}
