import { serveIr } from '@x-cli/runtime'
import { resolveOptions } from '@x-cli/serve/platform/options'
import { onTestFinished } from 'vitest'

/** An IR's catalogue with Node's platform, for the length of a test. */
export async function serveCatalogue(ir, options = {}) {
  const skill = serveIr(ir, await resolveOptions(options))
  onTestFinished(skill.close)
  return skill.catalogue
}
