import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { bundledImportsForVite } from './scripts/bundled-imports.mjs'

const source = (folder: string): string => fileURLToPath(new URL(`packages/${folder}/src`, import.meta.url))

/** Suites that need more than Node: real backends, Chromium, nginx, other programs, or the npm registry. */
const outerSuites = ['backends', 'browser', 'deploy', 'install', 'programs']

/** Node parses these certificates at each start, and the suites that stay on this machine start it hundreds of times. */
const offline = { NODE_EXTRA_CA_CERTS: '' }

export default defineConfig({
  plugins: [bundledImportsForVite],
  resolve: {
    alias: {
      '@x-cli/util': source('util'),
      '@x-cli/runtime': source('runtime'),
      '@x-cli/ir': source('ir'),
      '@x-cli/wire': source('wire'),
      '@x-cli/system': source('system'),
      '@x-cli/compiler': source('compiler'),
      '@x-cli/serve': source('x-cli-serve'),
    },
  },
  test: {
    // Tests mostly wait for other processes, so no core is kept free for Vitest itself.
    maxWorkers: '100%',
    // What is built already needs no transform.
    server: { deps: { external: [/\/packages\/[\w-]+\/dist\//] } },
    setupFiles: ['test/support/own-state.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'core',
          env: offline,
          // To load the source anew for each file would take longer than most files' tests.
          isolate: false,
          include: ['packages/*/src/**/*.test.ts', 'test/**/*.test.ts'],
          exclude: ['e2e', ...outerSuites].map((suite) => `test/${suite}/**`),
        },
      },
      { extends: true, test: { name: 'e2e', env: offline, include: ['test/e2e/**/*.test.ts'] } },
      ...outerSuites.map((name) => ({
        extends: true as const,
        test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 600_000, hookTimeout: 900_000 },
      })),
    ],
  },
})
