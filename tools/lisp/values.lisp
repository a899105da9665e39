;;;; Lisp values, to and from the text that crosses the C interface.

(in-package :cogspan)

;;; What a model cannot hold goes by a name, such as #<3>, and comes back as itself.

(defvar *objects* (make-hash-table :test 'equalp :synchronized t) "By name.")
(defvar *object-names* (make-hash-table :test 'eql :synchronized t))
(defvar *object-count* (list 0))

(defun object-name (object &optional label)
  (or (gethash object *object-names*)
      (let ((name (format nil "#<~d~@[ ~a~]>" (sb-ext:atomic-incf (car *object-count*)) label)))
        (setf (gethash name *objects*) object
              (gethash object *object-names*) name))))

(defun forget-objects (keep)
  (sb-ext:with-locked-hash-table (*object-names*)
    (maphash (lambda (object name)
               (unless (funcall keep object)
                 (remhash name *objects*)
                 (remhash object *object-names*)))
             *object-names*)))

(defstruct (box (:constructor box (contents)))
  "Carries a value through unchanged, where a model would round it or copy it."
  contents)

;;; A model's names have no package and no case, so each comes back as the symbol that last went in.

(defvar *symbols* (make-hash-table :test 'equalp :synchronized t))
(defvar *function-symbols* (make-hash-table :test 'equalp :synchronized t))

(defun note-symbol (symbol)
  (when (fboundp symbol)
    (setf (gethash (symbol-name symbol) *function-symbols*) symbol))
  (unless (eq (symbol-package symbol) (load-time-value (find-package :cogspan)))
    (setf (gethash (symbol-name symbol) *symbols*) symbol))
  (symbol-name symbol))

(defun named-function (name)
  "A chunk in one package may have the name of a function in another."
  (if (and (symbolp name) (not (fboundp name))) (gethash (symbol-name name) *function-symbols* name) name))

;;; Writing

(defun write-delimited (text delimiter stream)
  (write-char delimiter stream)
  (loop for character across text
        when (or (char= character delimiter) (char= character #\\))
          do (write-char #\\ stream)
        do (write-char character stream))
  (write-char delimiter stream))

(defun write-value (value stream &optional (depth 0))
  (when (> depth 200)
    (error "A list for the model is over the nesting limit of 200."))
  (typecase value
    (keyword (write-delimited (concatenate 'string ":" (symbol-name value)) #\| stream))
    (symbol (write-delimited (note-symbol value) #\| stream))
    (string (write-delimited value #\" stream))
    (integer (format stream "~d" value))
    (real (let ((*read-default-float-format* 'single-float))
            (prin1 (coerce value 'single-float) stream)))
    (cons (write-char #\( stream)
          (loop for (item . more) on value
                do (write-value item stream (1+ depth))
                when more do (write-char #\Space stream)
                when (and more (atom more))
                  do (write-string "|.| " stream)
                     (write-value more stream))
          (write-char #\) stream))
    (t (write-delimited (object-name value) #\| stream))))

(defun value-text (value)
  (with-output-to-string (stream)
    (write-value value stream)))

;;; Reading

(defun name-value (name)
  (multiple-value-bind (object found) (gethash name *objects*)
    (cond (found (if (box-p object) (box-contents object) object))
          ((string= name "NIL") nil)
          ((string= name "T") t)
          ((and (> (length name) 1) (char= (char name 0) #\:)) (intern (subseq name 1) :keyword))
          (t (or (gethash name *symbols*) (intern name))))))

(defun token-value (token)
  (let ((number (and (find (char token 0) "0123456789-")
                     (every (lambda (character) (find character "0123456789+-.eE")) token)
                     (with-standard-io-syntax (ignore-errors (read-from-string token))))))
    (if (numberp number) number (name-value token))))

(defun read-delimited (delimiter stream)
  (with-output-to-string (text)
    (loop for character = (read-char stream)
          until (char= character delimiter)
          do (write-char (if (char= character #\\) (read-char stream) character) text))))

(defun read-items (stream)
  (let* ((items (loop collect (read-value stream)
                      until (char= (read-char stream) #\))))
         (ending (last items 2)))
    (if (and (cddr items) (symbolp (first ending)) (string= (first ending) "."))
        (nconc (butlast items 2) (second ending))
        items)))

(defun read-value (stream)
  (let ((first (read-char stream)))
    (case first
      (#\( (read-items stream))
      (#\" (read-delimited first stream))
      (#\| (name-value (read-delimited first stream)))
      (t (token-value (with-output-to-string (token)
                        (write-char first token)
                        (loop until (find (peek-char nil stream nil #\Space) " )")
                              do (write-char (read-char stream) token))))))))

(defun text-value (text)
  (with-input-from-string (stream text)
    (read-value stream)))
