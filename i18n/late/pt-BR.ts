import { joinTopics } from '../catalogue.ts';

export default joinTopics(import.meta.glob('../pt-BR/*.late.json', { eager: true, import: 'default' }));
