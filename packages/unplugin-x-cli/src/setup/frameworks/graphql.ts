// GraphQL: the schema is read as it is, so only the endpoint has to be guessed.
import { isGraphqlFile, isUrl } from '@x-cli/compiler'
import { type DocumentPlan, textIn } from '../plan.js'
import { findPort, findSchemas, type Manifest, scriptsIn, titleOf } from '../project.js'

export const namesGraphql = (root: string, source: string): boolean =>
  isGraphqlFile(source) || (!isUrl(source) && /\.json$/i.test(source) && /"__schema"\s*:/.test(textIn(root, source)))

export async function graphqlDocument(
  root: string,
  manifest: Manifest,
  named?: string,
): Promise<DocumentPlan | undefined> {
  const graphql = named ? [named] : await findSchemas(root)
  if (graphql.length === 0) return undefined
  const plan = { graphql, name: titleOf(manifest, root), edits: [] }
  if (named && isUrl(named) && /\/(graphql|gql)\/?$/i.test(named)) return plan
  const baseUrl = `http://localhost:${findPort((await scriptsIn(root)).map(({ text }) => text).join('\n'))}/graphql`
  return {
    ...plan,
    baseUrl,
    tasks: [`Check that baseUrl, ${baseUrl}, is your GraphQL endpoint. A schema does not say.`],
  }
}
