packages:
  - packages/*
  - playground
  - examples/*
  # These stand for a user's own project: test/install installs them outside the repository.
  - "!examples/{ai-sdk,express,hono-mcp,hono-openapi,nestjs,nextjs,trpc}"

# Or pnpm would install the plugin's optional peers here, Next.js among them.
autoInstallPeers: false

allowBuilds:
  esbuild: false

# The plugin's skill is for its users' agents: do not link it into this repository.
permissions:
  unplugin-x-cli:
    skills: false

# Fastify's example: later versions bring a cookie package that asks for Node 22.
overrides:
  light-my-request: 6.6.0
