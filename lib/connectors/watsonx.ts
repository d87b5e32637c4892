import { z } from 'zod';
import { connectionFields, secret, webUrl } from './common';
import { modelFields, modelName } from './model';

export const watsonxConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('watsonx'),
    url: webUrl
      .meta({ title: 'Address' })
      .describe('The address of your region, such as https://us-south.ml.cloud.ibm.com.'),
    apiKey: secret.meta({ title: 'API key' }).describe('An IBM Cloud API key.'),
    projectId: z.string().min(1).optional().describe('The project to work in.'),
    spaceId: z.string().min(1).optional().describe('A deployment space to work in, in place of a project.'),
    model: modelName.default('ibm/granite-4-h-small').describe('The model that writes texts.'),
    version: z.iso.date().default('2025-02-11').describe('The date of the API’s version.'),
    iamUrl: webUrl
      .default('https://iam.cloud.ibm.com/identity/token')
      .meta({ title: 'IAM address' })
      .describe('Where the key is exchanged for a token.'),
    ...modelFields,
  })
  .refine(({ projectId, spaceId }) => !projectId !== !spaceId, 'Give a projectId or a spaceId, and not both.')
  .meta({ title: 'IBM watsonx.ai', description: 'Models on IBM Cloud.', featured: ['projectId', 'model'] });

export type WatsonxConnection = z.infer<typeof watsonxConnection>;
