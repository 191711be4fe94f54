import type { NextConfig } from 'next'
import { withXCli } from 'unplugin-x-cli/next'

const nextConfig: NextConfig = {}

export default withXCli(nextConfig, { openapi: 'lib/openapi.ts', client: 'generated', lean: true })
