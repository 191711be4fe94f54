import type { Config } from '@x-cli/compiler'

export type { ApiOptions, Config, OperationRules, Options, SkillOptions } from '@x-cli/compiler'

/** Gives the default export of `x-cli.config.ts` its type. */
export function defineConfig(config: Config): Config {
  return config
}
