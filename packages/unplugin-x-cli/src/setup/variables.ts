import fs from 'node:fs'
import {
  apisOf,
  authVariables,
  findAuthFileVariables,
  fixedEnvironmentNames,
  type Ir,
  listSkillSecrets,
} from '@x-cli/ir'
import { STATE_VARIABLES } from '@x-cli/serve'
import { decodeTextFile } from '@x-cli/util'

const NETWORK_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()])

/** The environment variables from which a skill's server takes credentials and fixed arguments. */
export function skillVariables(ir: Ir, authFile: string | undefined): string[] {
  const apis = [...apisOf(ir).values()].filter(({ domains }) => domains.length > 0)
  const authText = authFile && fs.existsSync(authFile) ? decodeTextFile(fs.readFileSync(authFile)) : ir.login
  // A recipe is the skill's one way to log in.
  const usual = ir.login ? [] : apis.flatMap(authVariables)
  const credentials = [...usual, ...findAuthFileVariables(authText ?? '')].map(({ name }) => name)
  return [...new Set([...credentials, ...listSkillSecrets(ir), ...fixedEnvironmentNames(ir)])]
}

/** Those of the user's settings that the server obeys. */
export const settingVariables = (): string[] =>
  [...STATE_VARIABLES, ...NETWORK_VARIABLES, 'NODE_EXTRA_CA_CERTS'].filter((name) => process.env[name])
