import { type ComponentChild, render } from 'preact';
import { interfaceLanguage } from './language.ts';
import logo from './logo.svg';
import './styles/theme.css';
import './styles/parts.css';

export function showPage(title: string, content: ComponentChild): void {
  document.documentElement.lang = interfaceLanguage;
  document.title = title;
  render(content, document.body);
}

export function Brand() {
  return (
    <span class="brand">
      <img src={logo} alt="" />
      Softpedal
    </span>
  );
}
