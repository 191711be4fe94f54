import type { Options } from '@x-cli/compiler'
import { assertValidOptions } from './plugin/host.js'
import { projectFolder, startOnce, withModuleAliases } from './plugin/next-config.js'

type ConfigFunction<Config> = (phase: string, context: never) => Config | Promise<Config>

/**
 * Compiles the skills and the client when Next.js builds, and keeps them current under `next dev`.
 * It gives a config function, so it goes around any other wrapper.
 */
export function withXCli<Config extends object>(
  nextConfig: Config | Promise<Config> | ConfigFunction<Config>,
  options: Options = {},
): (phase: string, context: unknown) => Promise<Config> {
  assertValidOptions(options)
  const root = projectFolder()
  async function configure(phase: string, context: unknown): Promise<Config> {
    const config = await (typeof nextConfig === 'function' ? nextConfig(phase, context as never) : nextConfig)
    await startOnce(phase, root, config, options)
    return withModuleAliases(config, root) as Config
  }
  // A wrapper that spreads a function gets nothing, and the whole config would be lost in silence.
  return Object.defineProperty(configure, 'webpack', {
    enumerable: true,
    get() {
      throw new TypeError('[x-cli] withXCli must be the outermost wrapper: withXCli(withOther(nextConfig), options)')
    },
  })
}

export type { Options }
