// An argument named 标题 has an alias such as `query_1f3a9c`. Scripts, the shell and lean answers show `biaoTi`.

import { memoize, own } from '@x-cli/util'
import { CallError } from './errors.js'
import { kindTraits } from './kinds.js'
import { camelCase } from './method-name.js'
import type { Callable, Tool } from './model.js'
import type { ObjectSchema } from './schema.js'
import type { Romanise } from './short-names.js'

type Values<Value> = Record<string, Value>

/** Each alias with the name that its author wrote. */
export const aliasesOf = (tool: Callable): [alias: string, name: string][] => kindTraits(tool).aliases()

/** Two arguments that sound alike both keep their aliases. */
export function deriveShortArguments(tool: Tool, romanise: Romanise): Values<string> | undefined {
  const wishes = aliasesOf(tool)
    .filter(([, name]) => romanise(name) !== name)
    .map(([alias, name]) => [alias, camelCase(romanise(name)).slice(0, 64)] as const)
  if (wishes.length === 0) return undefined
  const names = [...Object.keys(tool.input.properties), ...wishes.map(([, wish]) => wish)]
  const free = wishes.filter(([, wish]) => /^\w+$/.test(wish) && names.indexOf(wish) === names.lastIndexOf(wish))
  return free.length > 0 ? Object.fromEntries(free) : undefined
}

/** Arguments, or their schemas, under the names to show. */
export function toShortArguments<Value>({ short_args }: Tool, values: Values<Value>): Values<Value> {
  if (!short_args) return values
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [own(short_args, name) ?? name, value]))
}

/** `input` under the names to show. */
export const shortArgumentsSchema = memoize((tool: Tool): ObjectSchema => {
  const schema = tool.input
  if (!tool.short_args) return schema
  const required = schema.required?.map((name) => own(tool.short_args, name) ?? name)
  return { ...schema, properties: toShortArguments(tool, schema.properties), ...(required && { required }) }
})

/** Arguments under the names of `input`, whether they were given so, as shown, or as their author wrote. */
export function fromShortArguments(tool: Callable, args: Values<unknown>): Values<unknown> {
  const { short_args } = tool
  if (!short_args) return args
  const aliases = new Map<string, string>()
  for (const [alias, name] of aliasesOf(tool)) {
    const short = own(short_args, alias)
    if (short !== undefined) aliases.set(short, alias).set(name, alias)
  }
  const values = new Map<string, unknown>()
  for (const [name, value] of Object.entries(args)) {
    const alias = aliases.get(name) ?? name
    if (values.has(alias))
      throw new CallError('INVALID_ARGUMENTS', `"${own(short_args, alias)}" is given twice, under two of its names.`)
    values.set(alias, value)
  }
  return Object.fromEntries(values)
}
