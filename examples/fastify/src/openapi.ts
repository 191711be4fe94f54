import { createApp } from './app.js'

/** x-cli calls this in the build, and again whenever a file that it imports changes. */
export default async function openapi(): Promise<object> {
  const app = await createApp()
  await app.ready()
  const document = app.swagger()
  await app.close()
  return document
}
