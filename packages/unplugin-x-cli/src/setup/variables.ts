import fs from 'node:fs'
import { apisOf, authVariables, fixedEnvironmentNames, type Ir } from '@x-cli/ir'
import { STATE_VARIABLES } from '@x-cli/serve'
import { decodeTextFile } from '@x-cli/util'

const REFERENCE = /(?<!\$)\$\{([A-Za-z_]\w*)(?::-[^}\n]*)?\}/g
const NETWORK_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()])

const namedIn = (text: string): string[] => [...text.matchAll(REFERENCE)].map(([, name]) => name as string)

/** The environment variables from which a skill's server takes credentials and fixed arguments. */
export function skillVariables(ir: Ir, authFile: string | undefined): string[] {
  const apis = [...apisOf(ir).values()].filter(({ domains }) => domains.length > 0)
  const authText = authFile && fs.existsSync(authFile) ? decodeTextFile(fs.readFileSync(authFile)) : ''
  const credentials = apis.flatMap(authVariables).map(({ name }) => name)
  return [...new Set([...credentials, ...namedIn(authText), ...fixedEnvironmentNames(ir)])]
}

/** Those of the user's settings that the server obeys. */
export const settingVariables = (): string[] =>
  [...STATE_VARIABLES, ...NETWORK_VARIABLES, 'NODE_EXTRA_CA_CERTS'].filter((name) => process.env[name])
