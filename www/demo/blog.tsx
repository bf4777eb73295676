// An ordinary blog post in WordPress's markup. It filters nothing itself: the extension does.
import { interfaceLanguage, localised } from '../../ui/language.ts';
import { Brand, showPage } from '../../ui/page.tsx';
import { type Post, thread } from './thread.ts';
import './blog.css';

const words = localised({
  en: {
    playground: 'Playground',
    absent:
      'This page is for trying the extension, which is not filtering it. Some comments are rude.',
    present: 'The extension is filtering this made-up page. Right-click a comment to teach it.',
    comments: `${thread.posts.length} comments`,
  },
  de: {
    playground: 'Ausprobieren',
    absent:
      'Diese Seite ist zum Testen der Erweiterung, die hier gerade nicht filtert. Manche Kommentare sind grob.',
    present:
      'Die Erweiterung filtert diese erfundene Seite. Per Rechtsklick auf einen Kommentar lernt sie dazu.',
    comments: `${thread.posts.length} Kommentare`,
  },
});

const FIRST_POSTED = Date.UTC(2026, 2, 9, 8, 5);
const MINUTES_APART = 23;

const hue = (name: string) => [...name].reduce((sum, letter) => sum + 47 * letter.charCodeAt(0), 0);

function repliesTo(post: Post): Post[] {
  const later = thread.posts.slice(thread.posts.indexOf(post) + 1);
  const next = later.findIndex(({ isReply }) => !isReply);
  return next < 0 ? later : later.slice(0, next);
}

function Comment({ post }: { post: Post }) {
  const position = thread.posts.indexOf(post);
  const posted = new Date(FIRST_POSTED + position * MINUTES_APART * 60_000);
  const replies = post.isReply ? [] : repliesTo(post);
  return (
    <li class="comment" id={`comment-${position + 1}`}>
      <article class="comment-body">
        <footer class="comment-meta">
          <div class="comment-author vcard">
            <span class="avatar" aria-hidden="true" style={{ '--hue': hue(post.author) }} />
            <b class="fn">{post.author}</b>
          </div>
          <time class="comment-metadata soft small" dateTime={posted.toISOString()}>
            {posted.toLocaleString(interfaceLanguage, { dateStyle: 'medium', timeStyle: 'short' })}
          </time>
        </footer>
        <div class="comment-content">
          <p>{post.text}</p>
        </div>
      </article>
      {replies.length > 0 && (
        <ol class="children">
          {replies.map((reply) => (
            <Comment key={reply.text} post={reply} />
          ))}
        </ol>
      )}
    </li>
  );
}

function Blog() {
  return (
    <div class="page stack blog">
      <header class="row spread">
        <Brand />
        <a href={`./${location.search}`}>{words.playground}</a>
      </header>
      <main class="stack">
        <p class="notice warm absent">{words.absent}</p>
        <p class="notice present">{words.present}</p>
        <article class="stack post">
          <h1>{thread.title}</h1>
          <p class="lead">{thread.summary}</p>
        </article>
        <div id="comments" class="comments-area card">
          <h2 class="comments-title">{words.comments}</h2>
          <ol class="comment-list">
            {thread.posts
              .filter(({ isReply }) => !isReply)
              .map((post) => (
                <Comment key={post.text} post={post} />
              ))}
          </ol>
        </div>
      </main>
    </div>
  );
}

showPage(thread.title, <Blog />);
