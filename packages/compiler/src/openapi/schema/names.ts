import path from 'node:path'
import { shortHash } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { at, type DocNode, descend, membersOf, whereOf } from '../../load/doc-node.js'
import { formatPointer } from '../../load/pointer.js'
import { refOf } from '../../load/references.js'
import type { Reader } from '../reader.js'

const MAX_NAME_LENGTH = 120
/** Keys on the way to a schema that say nothing about it. */
const STRUCTURAL_KEY =
  /^(components|schemas|definitions|\$defs|paths|properties|content|schema|responses|requestBodies|[\w*]+\/.*)$/

/** The schemas that the root document names. */
export function declaredSchemas({ root, references }: Reader): DocNode[] {
  const sections = [descend(root, ['components', 'schemas']), at(root, 'definitions')]
  return sections.flatMap((section) => references.peek(section) ?? []).flatMap(membersOf)
}

/** Gives each schema a name: the one under which the document declares it, or else one made from its place. */
export class SchemaNames {
  readonly #declared = new Map<unknown, string>()
  readonly #taken = new Set<string>()
  readonly #folder: string

  constructor(reader: Reader) {
    this.#folder = path.dirname(reader.root.source.file)
    const declared = declaredSchemas(reader).filter(({ value }) => isRecord(value))
    const isClean = ({ key }: DocNode): boolean => cleaned(String(key)) === key
    for (const node of [...declared.filter(isClean), ...declared.filter((node) => !isClean(node))]) {
      const owner = externalTarget(node, reader) ?? node
      if (!this.#declared.has(owner.value)) this.#declared.set(owner.value, this.claim(String(node.key), node))
    }
  }

  nameFor(node: DocNode, suffix = ''): string {
    const declared = this.#declared.get(node.value)
    if (declared) return declared
    const { file, pointer } = whereOf(node)
    const words = pointer.filter((key) => !STRUCTURAL_KEY.test(String(key))).join('_')
    const name = words || path.parse(file).name
    return this.claim(name.toLowerCase().endsWith(suffix.toLowerCase()) ? name : `${name}_${suffix}`, node)
  }

  /** A free name near the wished one. Its suffix comes from the schema's place, and not from a count. */
  claim(wished: string, node?: DocNode): string {
    const stem = cleaned(wished) || 'Schema'
    let name = stem
    while (this.#taken.has(name)) name = `${stem}_${shortHash(name + (node ? this.#portablePlace(node) : ''))}`
    this.#taken.add(name)
    return name
  }

  #portablePlace(node: DocNode): string {
    const { file, pointer } = whereOf(node)
    return path.relative(this.#folder, file).replaceAll(path.sep, '/') + formatPointer(pointer)
  }
}

/** What a schema stands for, if it is nothing but a reference to another file. */
export function externalTarget(node: DocNode, reader: Reader): DocNode | undefined {
  const ref = refOf(node.value)
  if (ref === undefined || ref.startsWith('#') || Object.keys(node.value as object).length > 1) return undefined
  const target = reader.references.peek(node)
  return isRecord(target?.value) ? target : undefined
}

function cleaned(name: string): string {
  if (/^[A-Za-z][\w.-]*$/.test(name)) return name.slice(0, MAX_NAME_LENGTH)
  return name
    .slice(0, MAX_NAME_LENGTH)
    .split(/[^\p{L}\p{N}_.-]+/u)
    .filter(Boolean)
    .join('_')
    .replace(/^__proto__$/, 'proto')
}
