// The variables that CLI tools and MCP servers read as `$secret.NAME`.

import { CallError, type Ir, listSkillSecrets } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { Secrets } from '../core/secrets.js'

type Variables = Record<string, string | undefined>

/** Those of all the skill's tools, since any program may print its environment. Throws where a needed one is unset. */
export function readSecretVariables(ir: Ir, env: Variables | undefined, needed: string[], user: string): Variables {
  const unset = needed.find((name) => !own(env, name))
  if (unset) throw new CallError('AUTH_FAILED', `"${user}" needs the variable ${unset} in the server's environment.`)
  return Object.fromEntries(listSkillSecrets(ir).map((name) => [name, own(env, name)]))
}

/** A value that was read from a file often ends in a line break, which a program drops. */
export const toSecrets = (variables: Variables): Secrets =>
  new Secrets(Object.values(variables).flatMap((value) => (value ? [value, value.trim()] : [])))
