import {
  Bot,
  Cloud,
  Database,
  Dices,
  Files,
  Folder,
  Globe,
  type LucideIcon,
  Mail,
  MessageSquare,
  Plug,
  Radio,
} from 'lucide-react';

const ICONS: Record<string, LucideIcon> = {
  kafka: Radio,
  postgres: Database,
  folder: Folder,
  files: Files,
  s3: Cloud,
  gcs: Cloud,
  http: Globe,
  slack: MessageSquare,
  teams: MessageSquare,
  smtp: Mail,
  openai: Bot,
  anthropic: Bot,
  watsonx: Bot,
  simulator: Dices,
};

export const iconOf = (type: string): LucideIcon => ICONS[type] ?? Plug;
