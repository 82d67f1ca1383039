"""Which embedder the settings call for. A client or runtime takes seconds to import, so only that one is."""

from inference.config import EmbeddingConfig
from inference.embedding import Embedder
from inference.status import ProgressLines
from inference.store import Recipe, obtain


def embedder_for(config: EmbeddingConfig) -> Embedder:
    if config.embedding_model:
        from inference.remote_embedder import RemoteEmbedder

        return RemoteEmbedder(config)
    from inference.local_embedder import RECIPE

    return built_in_embedder(RECIPE, config, ProgressLines("Embedding model"))


def built_in_embedder(recipe: Recipe, config: EmbeddingConfig, progress: ProgressLines) -> Embedder:
    from inference.local_embedder import LocalEmbedder
    from inference.tokenizing import VOCABULARY, tokenizer_in

    words = obtain(VOCABULARY, config.model_dir, lambda *_: None)  # too small to report on
    return LocalEmbedder(obtain(recipe, config.model_dir, progress), tokenizer_in(words), config.embedding_threads)


def needs_download(*, for_tools: bool = False) -> bool:
    from inference.local_embedder import RECIPE, TOOL_RECIPE

    config, recipe = EmbeddingConfig.read(), TOOL_RECIPE if for_tools else RECIPE
    return not (config.embedding_model or (config.model_dir / recipe.folder).is_dir())
