import { NestFactory } from '@nestjs/core'
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger'
import { describeUploads, operationIdFactory } from 'unplugin-x-cli/frameworks'
import { AppModule } from './app.module'

export default async function openapi(): Promise<OpenAPIObject> {
  // A preview makes no provider, so the build needs no database.
  const app = await NestFactory.create(AppModule, { preview: true, abortOnError: false, logger: false })
  app.setGlobalPrefix('api')
  const config = new DocumentBuilder().setTitle('Library').addServer('http://127.0.0.1:3000').build()
  return describeUploads(app, () => SwaggerModule.createDocument(app, config, { operationIdFactory }))
}
