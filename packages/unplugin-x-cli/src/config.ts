import type { Config } from './options/types.js'

export type { SkillOptions } from '@x-cli/compiler/options'
export type { Config, Options } from './options/types.js'

/** Gives the default export of `x-cli.config.ts` its type. */
export function defineConfig(config: Config): Config {
  return config
}
