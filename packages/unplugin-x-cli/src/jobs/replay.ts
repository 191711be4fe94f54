// The scripts that repeat a journal's writes, and that check what those changed.

import { exampleValue } from '@x-cli/compiler'
import { findRole, type Ir, kindTraits, type Schema, schemaAt, shapeOf, type Tool, toolById } from '@x-cli/ir'
import {
  buildArguments,
  concealValues,
  findAddress,
  findIdFieldName,
  findSibling,
  formatAddress,
  isConcealed,
  type JournalWrite,
} from '@x-cli/runtime'
import { isEqual, isRecord } from '@x-cli/util'
import { Code, renderCall, renderLiteral, renderMembers } from '../script-text.js'

export const PLACEHOLDER = 'example'

export interface Replayed {
  write: JournalWrite
  tool: Tool
}

function locate(ir: Ir, { tool, write }: Replayed): ReturnType<typeof findAddress> {
  const role = findRole(ir, tool)
  return role && findAddress(role, write.arguments)
}

/** `concealed` names the private values. Each is left out where it may be, since a made-up one would replace the real one. */
export function renderReplay(ir: Ir, writes: Replayed[]): { code: string; concealed: string[] } {
  const concealed = new Set<string>()
  /** A record that the run created has another id each time. */
  const created: { address: string; id: unknown; code: Code; line: number }[] = []
  const used = new Set<number>()

  const calls = writes.map((replayed, line) => {
    const { tool, write } = replayed
    const address = locate(ir, replayed)
    function findCreated(value: unknown, keys: string[]): (typeof created)[number] | undefined {
      const matches = created.filter(({ id }) => String(id) === String(value))
      const key = keys.at(-1) ?? ''
      const isInPath =
        keys.length === 1 &&
        kindTraits(tool).request?.params.some(({ arg, location }) => arg === key && location === 'path')
      if (address && (isInPath || isEqual(keys, address.role.id_arg)))
        return matches.findLast((each) => `${formatAddress(address)}/`.startsWith(`${each.address}/`))
      // A small number may as well be the id of another kind of record, or a count.
      const noun = key.replace(/[-_]?ids?$/i, '').toLowerCase()
      return matches.findLast((each) => /\D/.test(String(value)) || (noun && each.address.toLowerCase().includes(noun)))
    }
    function rewrite(value: unknown, schema: Schema, keys: string[], isRequired: boolean): unknown {
      const { required, items = {} } = shapeOf(schema, ir.schemas)
      if (Array.isArray(value)) {
        if (isRequired || !value.some((item) => !isRecord(item) && isConcealed(item)))
          return value.map((item) => rewrite(item, items, keys, true))
      } else if (isRecord(value)) {
        const fields = Object.entries(value).map(([key, inner]) => [
          key,
          rewrite(
            inner,
            schemaAt(schema, [key], ir.schemas),
            [...keys, key],
            key === '$base64' || [...required].includes(key),
          ),
        ])
        return Object.fromEntries(fields.filter(([, inner]) => inner !== undefined))
      } else if (!isConcealed(value)) {
        const source = findCreated(value, keys)
        if (source) used.add(source.line)
        return source?.code ?? value
      }
      concealed.add(keys.join('.'))
      if (keys.at(-1) === '$base64') return btoa(PLACEHOLDER)
      return isRequired ? (exampleValue(ir, schema, keys.at(-1) ?? '') ?? PLACEHOLDER) : undefined
    }
    // A rule may have come to mask a field since the run.
    const call = renderCall(ir, tool, rewrite(concealValues(ir, tool, write.arguments), tool.input, [], true))
    const isOwnName = Object.values(write.after ?? {}).includes(write.record_id) && typeof write.record_id === 'string'
    if (address?.role.action === 'create' && write.record_id !== undefined && !isOwnName) {
      const { role } = address
      const code = new Code(`made${line + 1}${renderMembers([...(role.wrapper ?? []), findIdFieldName(role)])}`)
      created.push({ address: formatAddress({ ...address, id: write.record_id }), id: write.record_id, code, line })
    }
    return call
  })
  const lines = calls.map((call, line) => `${used.has(line) ? `const made${line + 1} = ` : ''}${call}\n`)
  return { code: lines.join(''), concealed: [...concealed] }
}

/** Reads each older record whose last write changed it, and compares the plain values that the backend took as sent. */
export function renderCheck(ir: Ir, writes: Replayed[]): string | undefined {
  const located = writes.flatMap((replayed) => {
    const address = locate(ir, replayed)
    return address
      ? { ...replayed, address, key: formatAddress({ ...address, id: replayed.write.record_id ?? address.id }) }
      : []
  })
  const tests = [...new Map(located.map((each) => [each.key, each])).values()].flatMap(
    ({ address, key, tool, write }) => {
      const read = findSibling(ir, address, 'read')
      const isNewOrGone = located.some(
        (each) => (each.write.created || each.write.effect === 'delete') && `${key}/`.startsWith(`${each.key}/`),
      )
      if (!read || isNewOrGone || key !== formatAddress(address)) return []
      const args = concealValues(ir, tool, buildArguments(address, read))
      if (isConcealed(args)) return []
      const record = `(${renderCall(ir, toolById(ir, read.tool) ?? read.endpoint, args)})${renderMembers(read.wrapper ?? [])}`
      const { properties } = shapeOf(schemaAt(read.endpoint.output ?? {}, read.wrapper ?? [], ir.schemas), ir.schemas)
      return Object.entries(concealValues(ir, tool, write.after ?? {}))
        .filter(
          ([name, value]) =>
            typeof value !== 'object' && !isConcealed(value) && value === write.left?.[name] && properties.has(name),
        )
        .map(([name, value]) => `${record}${renderMembers([name])} === ${renderLiteral(value)}`)
    },
  )
  return tests.length > 0 ? `return ${tests.join('\n  && ')}\n` : undefined
}
