// The variables in a fixed value: `${NAME}`, `${jwt.CLAIM}` and `${context.KEY}`. `$${` is a plain `${`.

import { isRecord, mapValues } from '@x-cli/util'
import type { Ir } from './model.js'
import { everyTool } from './tools.js'

const VARIABLE = /\$\$\{|\$\{([^}]*)\}?/g
const ONLY_VARIABLE = /^\$\{([^}]*)\}$/

export const isVariable = (name: string): boolean => /^([A-Za-z_]\w*|(jwt|context)\.\S+)$/.test(name)

/** A text that is one variable becomes that variable's value, whatever its type. */
export function fillVariables(value: unknown, read: (variable: string) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => fillVariables(item, read))
  if (isRecord(value)) return mapValues(value, (field) => fillVariables(field, read))
  if (typeof value !== 'string' || !value.includes('${')) return value
  const only = ONLY_VARIABLE.exec(value)?.[1]
  if (only !== undefined) return read(only)
  return value.replace(VARIABLE, (written, name?: string) =>
    name === undefined ? '${' : String(read(written.endsWith('}') ? name : `${name}…`)),
  )
}

export function variablesIn(value: unknown): string[] {
  const names: string[] = []
  fillVariables(value, (name) => names.push(name))
  return names
}

/** The environment variables that a skill's fixed values read. */
export function fixedEnvironmentNames(ir: Ir): string[] {
  const fixed = everyTool(ir).flatMap(({ rules }) => rules?.fixed ?? [])
  return [...new Set(variablesIn(fixed.map(({ value }) => value)))].filter((name) => !name.includes('.'))
}
